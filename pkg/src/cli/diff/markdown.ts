import type { Diagnostic, Diff } from "kubetaint";
import type { Abridger } from "../print/abridge.js";
import { placeOf } from "../print/diagnostics.js";
import { printable } from "../print/text.js";
import { type Entry, formatLeftOut, type Section, sectionsOf, verdictOf } from "./sections.js";

/** In a code span, HTML, links and @mentions are plain text. Only a backtick, a pipe or a line end could end it. */
function codeSpan(text: string): string {
  if (text === "") return "";
  // Renderers disagree on whether a backslash can escape the one that escapes a pipe.
  const inner = printable(text).replaceAll("\\|", "\\u005c|").replaceAll("|", "\\|");
  const longest = (inner.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + pad + inner + pad + fence;
}

const formatEntry = ({ text, isPhrase }: Entry) => (isPhrase ? text : codeSpan(text));

function formatSection({ title, header, rows }: Section, abridger: Abridger): string {
  const [shown, rest] = abridger.split(rows, "entries");
  const lines = [header, header.map(() => "---"), ...shown.map((row) => row.map(formatEntry))];
  const table = lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
  return `#### ${title}\n\n${table}${rest.length > 0 ? `\n${formatLeftOut(rest)}\n` : ""}`;
}

function faultSection(diagnostics: Diagnostic[]): Section[] {
  const rows = ["error", "warning"]
    .flatMap((level) => diagnostics.filter(({ severity }) => severity === level))
    .map((fault) => [{ text: placeOf(fault) }, { text: `${fault.severity}[${fault.code}]` }, { text: fault.message }]);
  return rows.length > 0 ? [{ title: "Faults in the input", header: ["Place", "Code", "Message"], rows }] : [];
}

/** For a comment on a pull request: the verdict first. */
export function toMarkdown(diff: Diff, abridger: Abridger): string {
  const sections = [...faultSection(diff.diagnostics), ...sectionsOf(diff, abridger)];
  const tables = sections.map((section) => formatSection(section, abridger));
  const hint = abridger.shortened ? ["Long lists are shortened; `--all` shows them whole.\n"] : [];
  return ["### kubetaint diff\n", ...verdictOf(diff).map((line) => `${line}\n`), ...tables, ...hint].join("\n");
}
