import type { Diff } from "kubetaint";
import { formatCount } from "../../wording/counts.js";
import { type Cell, type Section, sectionsOf, type Tone } from "../../wording/diff-sections.js";
import type { Paint, Style } from "../print/stream.js";
import { formatTable } from "../print/table.js";
import type { Truncator } from "../print/truncate.js";
import { verdictOf } from "./verdict.js";

const COLOURS: Record<Tone, Style> = { bad: "red", notable: "yellow", good: "green" };

const coloured = (cell: Cell) => ({ text: cell.text, style: cell.type === "phrase" ? COLOURS[cell.tone] : undefined });

function formatSection({ title, header, rows }: Section, truncator: Truncator, paint: Paint): string {
  const [shown, rest] = truncator.split(rows, "entries");
  const lines = [
    header.map((text) => ({ text: text.toUpperCase() })),
    ...shown.map(({ cells }) => cells.map(coloured)),
  ];
  const leftOut = rest.length > 0 ? `  and ${formatCount(rest.length)} more\n` : "";
  return `${paint("bold", title)}\n${formatTable(lines, paint, "  ")}${leftOut}`;
}

/** For a terminal: the verdict last. */
export function toText(diff: Diff, truncator: Truncator, paint: Paint): string {
  const sections = sectionsOf(diff, (names) => truncator.names(names));
  const tables = sections.map((section) => formatSection(section, truncator, paint));
  const hint = truncator.shortened ? [paint("dim", "Long lists are shortened; --all shows them whole.")] : [];
  return [...tables, `${[...verdictOf(diff), ...hint].join("\n")}\n`].join("\n");
}
