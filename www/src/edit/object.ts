// Edits the text of one object, wherever the library found it: in a list, a code fence, or under a shell prompt.

import type { Inspected } from "kubetaint";
import type { Sources } from "../documents.js";

function offsetOf(text: string, line: number, column: number): number {
  let offset = text.startsWith("\ufeff") && line === 1 ? 1 : 0;
  for (let passed = 1; passed < line; passed++) offset = text.indexOf("\n", offset) + 1;
  return offset + column - 1;
}

/** What comes before the first key of a bare list of conditions, and belongs to it. */
const LIST_OPENING = /^ *- +\{? *$/;

/** The sources with `edit` made. It is given a YAML document, whose first line has its true indentation. */
export function editObject(sources: Sources, object: Inspected, edit: (text: string) => string): Sources {
  const { range, file, unnamed } = object;
  const whole = sources.find((source) => source.file === file)?.text;
  if (!range || whole === undefined) throw new Error("its place in the text was not found. Edit it by hand");
  const [first, last] = [offsetOf(whole, range.line, range.column), offsetOf(whole, range.endLine, range.endColumn)];
  const lead = whole.slice(first - range.column + 1, first);
  const isList =
    unnamed &&
    LIST_OPENING.test(lead) &&
    /^["']?(type|status|last\w+Time|message|reason)["']?: *\S/.test(whole.slice(first));
  const isBracketed = /[[{]/.test(whole.charAt(first));
  // A block runs to the end of its last line.
  const [from, to] = [
    isList ? first - lead.length : first,
    isBracketed ? last : whole.indexOf("\n", last) + 1 || whole.length,
  ];
  const indent = isList ? "" : " ".repeat(lead.length);
  const text = whole.slice(0, from) + edit(indent + whole.slice(from, to)).slice(indent.length) + whole.slice(to);
  return sources.map((source) => (source.file === file ? { ...source, text } : source));
}
