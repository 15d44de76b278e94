import type { Paint, Style } from "./stream.js";
import { printable, width } from "./text.js";

export interface Cell {
  text: string;
  style?: Style;
}

const GAP = 3;
/** A longer cell pushes its own row aside and does not widen the others. */
const WIDEST_COLUMN = 100;

/** Aligned columns without rules, as kubectl prints them. Cells may hold users' text. */
export function formatTable(rows: Cell[][], paint: Paint, indent = ""): string {
  const widths: number[] = [];
  const measured = rows.map((row) =>
    row.map(({ text, style }, column) => {
      const shown = printable(text);
      const size = width(shown);
      if (size <= WIDEST_COLUMN) widths[column] = Math.max(widths[column] ?? 0, size);
      return { painted: paint(style, shown), size };
    }),
  );
  const lines = measured.map((row) => {
    const padded = row.map(({ painted, size }, column) => {
      return painted + " ".repeat(Math.max((widths[column] ?? 0) - size, 0) + GAP);
    });
    return `${indent}${padded.join("").trimEnd()}\n`;
  });
  return lines.join("");
}
