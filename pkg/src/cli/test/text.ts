import { counted, formatCount } from "../../wording/counts.js";
import type { Paint } from "../print/stream.js";
import { type Cell, formatTable } from "../print/table.js";
import { printable } from "../print/text.js";
import type { Failure, Outcome } from "./runner.js";

const MARKS = { passed: ["green", "ok    "], failed: ["red", "FAILED"], broken: ["red", "BROKEN"] } as const;

function sideBySide({ matched, missing, unexpected }: Failure): Cell[][] {
  if (missing.length + unexpected.length === 0) return [];
  const [none, blank] = [{ text: "-", style: "dim" } as const, { text: "" }];
  return [
    [{ text: "EXPECTED" }, { text: "ACTUAL" }, blank],
    ...matched.map((text): Cell[] => [{ text }, { text }]),
    ...missing.map((text): Cell[] => [{ text, style: "red" }, none, { text: "missing" }]),
    ...unexpected.map((text): Cell[] => [none, { text, style: "red" }, { text: "unexpected" }]),
  ];
}

export function formatFailure(failure: Failure, paint: Paint, indent = ""): string {
  const { file, line, column, at, message, explanation } = failure;
  const title = `${paint("bold", printable(`${file}:${line}:${column}: ${message}`))} ${paint("dim", `(at ${at})`)}`;
  const reasons = explanation.map((reason) => `${indent}  ${printable(reason)}\n`);
  return `${indent}${title}\n${formatTable(sideBySide(failure), paint, `${indent}  `)}${reasons.join("")}`;
}

export function toText(outcomes: Outcome[], paint: Paint): string {
  const entries = outcomes.map(({ name, file, line, status, failures }) => {
    const [style, mark] = MARKS[status];
    const title = `${paint(style, mark)} ${printable(name)} ${paint("dim", printable(`(${file}:${line})`))}\n`;
    return title + failures.map((failure) => `${formatFailure(failure, paint, "  ")}\n`).join("");
  });
  const counts = Object.keys(MARKS).flatMap((status) => {
    const count = outcomes.filter((outcome) => outcome.status === status).length;
    return count > 0 ? [`${formatCount(count)} ${status}`] : [];
  });
  return `${entries.join("").trimEnd()}\n\n${counted(outcomes.length, "scenario")}: ${counts.join(", ")}.\n`;
}
