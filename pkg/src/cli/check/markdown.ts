import type { Diagnostic } from "kubetaint";
import { type Section, textCell } from "../../wording/sections.js";
import { faultSections, markdownSection } from "../print/markdown.js";
import { BRIEF, Truncator } from "../print/truncate.js";

/** As many as the library lists. GitHub drops a summary that is larger than 1 MiB. */
const MOST_FINDINGS = 500;

function listSections(title: string, messages: string[]): Section[] {
  const rows = messages.map((message) => ({ cells: [textCell(message)] }));
  return rows.length > 0 ? [{ title, header: ["Message"], rows }] : [];
}

/** For a pull request: the verdict first, which holds no users' text. `old` are the findings that the base had. */
export function toMarkdown(verdict: string, diagnostics: Diagnostic[], old: Diagnostic[], failures: string[]): string {
  const notes = diagnostics.filter(({ severity }) => severity === "info").map(({ message }) => message);
  const sections = [
    ...listSections("Not checked", failures),
    ...faultSections(diagnostics).map((section) => ({ ...section, kept: MOST_FINDINGS })),
    ...faultSections(old).map((section) => ({ ...section, title: "Already in the base" })),
    ...listSections("Notes", notes),
  ];
  const tables = sections.map((section) => markdownSection(section, new Truncator(BRIEF)));
  return ["### kubetaint check\n", verdict, ...tables].join("\n");
}
