import type { Text } from "@codemirror/state";
import type { Diagnostic } from "kubetaint";

type Range = Pick<Diagnostic, "line" | "column" | "endLine" | "endColumn">;

/** The library counts from 1, in UTF-16 units, and gives a byte order mark no column. */
function offsetOf(text: Text, lineNumber: number, column: number): number {
  if (lineNumber > text.lines) return text.length;
  const line = text.line(lineNumber);
  const mark = lineNumber === 1 && line.text.startsWith("\uFEFF") ? 1 : 0;
  return Math.min(line.from + mark + column - 1, line.to);
}

/** The editor's offsets for a diagnostic or an edit. A place with no line is the start. */
export function rangeOf(text: Text, place: Range): { from: number; to: number } {
  const { line = 1, column = 1, endLine = line, endColumn = column } = place;
  return { from: offsetOf(text, line, column), to: offsetOf(text, endLine, endColumn) };
}
