import type { Diagnostic, Diff } from "kubetaint";
import { formatCount } from "../../wording/counts.js";
import { type Cell, type Section, sectionsOf } from "../../wording/diff-sections.js";
import { placeOf } from "../print/diagnostics.js";
import { printable } from "../print/text.js";
import type { Truncator } from "../print/truncate.js";
import { verdictOf } from "./verdict.js";

/** In a code span, HTML, links and @mentions are plain text. Only a backtick, a pipe or a line end could end it. */
function codeSpan(text: string): string {
  if (text === "") return "";
  // Renderers disagree on whether a backslash can escape the one that escapes a pipe.
  const inner = printable(text).replaceAll("\\|", "\\u005c|").replaceAll("|", "\\|");
  const longest = (inner.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + pad + inner + pad + fence;
}

const formatCell = ({ type, text }: Cell) => (type === "phrase" ? text : codeSpan(text));

function formatSection({ title, header, rows }: Section, truncator: Truncator): string {
  const [shown, rest] = truncator.split(rows, "entries");
  const lines = [header, header.map(() => "---"), ...shown.map(({ cells }) => cells.map(formatCell))];
  const table = lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
  return `#### ${title}\n\n${table}${rest.length > 0 ? `\nand ${formatCount(rest.length)} more\n` : ""}`;
}

function faultSection(diagnostics: Diagnostic[]): Section[] {
  const rows = ["error", "warning"]
    .flatMap((level) => diagnostics.filter(({ severity }) => severity === level))
    .map((fault) => [placeOf(fault), `${fault.severity}[${fault.code}]`, fault.message])
    .map((texts) => ({ cells: texts.map((text): Cell => ({ type: "text", text })) }));
  return rows.length > 0 ? [{ title: "Faults in the input", header: ["Place", "Code", "Message"], rows }] : [];
}

/** For a comment on a pull request: the verdict first. */
export function toMarkdown(diff: Diff, truncator: Truncator): string {
  const sections = [...faultSection(diff.diagnostics), ...sectionsOf(diff, (names) => truncator.names(names))];
  const tables = sections.map((section) => formatSection(section, truncator));
  const hint = truncator.shortened ? ["Long lists are shortened; `--all` shows them whole.\n"] : [];
  return ["### kubetaint diff\n", ...verdictOf(diff).map((line) => `${line}\n`), ...tables, ...hint].join("\n");
}
