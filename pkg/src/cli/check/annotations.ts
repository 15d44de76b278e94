// Diagnostics as the workflow commands that GitHub Actions shows beside a pull request's lines.

import { relative, sep } from "node:path";
import type { Diagnostic } from "kubetaint";
import { printable, withoutWorkflowCommands } from "../print/text.js";
import { inOneLine } from "./sentence.js";

const LEVELS = { error: "error", warning: "warning", info: "notice" };

/** `printable` leaves no line end, so no text can start a command of its own. */
const data = (text: string) => withoutWorkflowCommands(printable(text)).replaceAll("%", "%25");
const property = (text: string) => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

function annotation(diagnostic: Diagnostic): string {
  const { severity, code, file, line, endLine = line, column, endColumn, fix } = diagnostic;
  const properties = {
    title: `kubetaint ${code}`,
    file: file && relative(process.env.GITHUB_WORKSPACE ?? ".", file).replaceAll(sep, "/"),
    line,
    endLine,
    // GitHub takes columns only within one line.
    ...(endLine === line && { col: column, endColumn }),
  };
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  const written = given.map(([name, value]) => `${name}=${property(String(value))}`).join(",");
  return `::${LEVELS[severity]} ${written}::${data(inOneLine(diagnostic) + (fix ? ` Fix: ${fix.title}.` : ""))}\n`;
}

export function toAnnotations(diagnostics: Diagnostic[], failures: string[]): string {
  const unread = failures.map((failure) => `::error title=kubetaint::${data(failure)}\n`);
  return [...unread, ...diagnostics.map(annotation)].join("");
}
