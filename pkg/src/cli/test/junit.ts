import type { SourceFile } from "../input.js";
import { formatDiagnostics } from "../print/diagnostics.js";
import { plain } from "../print/stream.js";
import { printable } from "../print/text.js";
import type { Outcome } from "./runner.js";
import { formatFailure } from "./text.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML has no way to write most control characters, or half a surrogate pair. */
const escapeLine = (text: string) =>
  printable(text)
    .replace(/\p{Cs}/gu, "\ufffd")
    .replace(/[&<>"]/g, (found) => ENTITIES[found] ?? found);

function element(name: string, attributes: Record<string, string | number>, content?: string): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeLine(String(value))}"`);
  return `<${name}${pairs.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}\n`;
}

const escapeText = (text: string) => text.split("\n").map(escapeLine).join("\n");

function totals(outcomes: Outcome[]) {
  const count = (wanted: Outcome["status"]) => outcomes.filter(({ status }) => status === wanted).length;
  return { tests: outcomes.length, failures: count("failed"), errors: count("broken") };
}

/** Most readers show one failure for a test case, so that one holds them all. */
function testCase({ name, file, line, failures, diagnostics }: Outcome, sources: SourceFile[]): string {
  const attributes = { name, classname: file, file, line };
  const error = diagnostics.find(({ severity }) => severity === "error");
  const first = error ?? failures[0];
  if (!first) return element("testcase", attributes);
  const text = error
    ? formatDiagnostics(diagnostics, sources, plain)
    : failures.map((failure) => formatFailure(failure, plain)).join("\n");
  const inner = element(error ? "error" : "failure", { message: first.message }, escapeText(text));
  return element("testcase", attributes, `\n${inner}`);
}

/** A suite for each file. A path that could not be read is an error, so that the report is never wrongly green. */
export function toJunit(results: Outcome[], unread: string[], sources: SourceFile[]): string {
  const outcomes = results.concat(
    unread.map((message) => {
      const diagnostics = [{ severity: "error" as const, code: "unreadable-file", message }];
      return { name: message, file: "kubetaint", line: 1, status: "broken", failures: [], diagnostics };
    }),
  );
  const suites = [...new Set(outcomes.map(({ file }) => file))].map((file) => {
    const own = outcomes.filter((outcome) => outcome.file === file);
    const cases = own.map((outcome) => testCase(outcome, sources));
    return element("testsuite", { name: file, ...totals(own) }, `\n${cases.join("")}`);
  });
  const root = element("testsuites", { name: "kubetaint", ...totals(outcomes) }, `\n${suites.join("")}`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}`;
}
