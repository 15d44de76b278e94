import type { Diagnostic } from "kubetaint";
import { formatWitness, nounOf } from "../../wording/witness.js";
import type { SourceFile } from "../input.js";
import { type Excerpt, SourceLines } from "./excerpt.js";
import type { Paint } from "./stream.js";
import { printable } from "./text.js";

const STYLES = { error: "red", warning: "yellow", info: "dim" } as const;

/** A fault in the call itself, which has no place in a document. */
export function formatError(message: string, paint: Paint, hint?: string): string {
  const advice = hint ? `  ${paint("blue", "=")} ${printable(hint)}\n` : "";
  return `${paint("red", "error")}: ${printable(message)}\n${advice}`;
}

export function placeOf({ file, line, column, object, path }: Diagnostic): string {
  const inFile = [file, line, column].filter((part) => part !== undefined).join(":");
  if (line !== undefined) return inFile;
  return [inFile, object && `${object.kind} ${object.name}`, path].filter(Boolean).join(", ");
}

function formatInfo(diagnostic: Diagnostic, paint: Paint): string {
  const place = diagnostic.line === undefined ? "" : ` (${placeOf(diagnostic)})`;
  return `${paint("dim", printable(`info: ${diagnostic.message}${place}`))}\n`;
}

function formatFault(diagnostic: Diagnostic, excerpt: Excerpt | undefined, paint: Paint): string {
  const { severity, code, message, line, consequence, witness, fix } = diagnostic;
  const style = STYLES[severity];
  const number = String(line ?? "").padStart(2);
  const margin = (mark: string) => " ".repeat(number.length) + paint("blue", mark);
  const place = placeOf(diagnostic);

  const lines = [`${paint(style, `${severity}[${code}]`)}: ${paint("bold", printable(message))}`];
  if (place) lines.push(`${margin("┌─")} ${printable(place)}`);
  if (excerpt) {
    const label = "^".repeat(excerpt.length) + (consequence ? ` ${printable(consequence)}` : "");
    lines.push(`${paint("blue", `${number}│`)} ${excerpt.text}`.trimEnd());
    lines.push(`${margin("│")} ${" ".repeat(excerpt.offset)}${paint(style, label)}`);
  } else if (consequence) {
    lines.push(`${margin("=")} ${printable(consequence)}`);
  }
  if (witness) lines.push(`${margin("=")} for example, ${nounOf(witness)} with ${printable(formatWitness(witness))}`);
  if (fix) lines.push(`${margin("=")} ${printable(fix.title)}`);
  return `${lines.join("\n")}\n`;
}

/** Errors and warnings with their source lines, then a line for each info. */
export function formatDiagnostics(diagnostics: Diagnostic[], sources: SourceFile[], paint: Paint): string {
  const bytes = new Map(sources.map(({ file, text }) => [file, text]));
  const decoded = new Map<Uint8Array, SourceLines>();

  function excerptOf({ file, line, column, endLine, endColumn }: Diagnostic): Excerpt | undefined {
    const text = file === undefined ? undefined : bytes.get(file);
    if (!text || line === undefined || column === undefined) return undefined;
    const lines = decoded.get(text) ?? new SourceLines(text);
    decoded.set(text, lines);
    return lines.excerpt(line, column, (endLine ?? line) > line ? Infinity : (endColumn ?? column));
  }

  const faults = diagnostics
    .filter(({ severity }) => severity !== "info")
    .map((fault) => formatFault(fault, excerptOf(fault), paint));
  const infos = diagnostics.filter(({ severity }) => severity === "info").map((info) => formatInfo(info, paint));
  return [...faults, infos.join("")].filter(Boolean).join("\n");
}
