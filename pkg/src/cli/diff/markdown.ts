import type { Diff } from "kubetaint";
import { sectionsOf } from "../../wording/diff-sections.js";
import { faultSections, markdownSection, shortenedNote } from "../print/markdown.js";
import type { Truncator } from "../print/truncate.js";
import { verdictOf } from "./verdict.js";

/** For a comment on a pull request: the verdict first. */
export function toMarkdown(diff: Diff, truncator: Truncator): string {
  const sections = [...faultSections(diff.diagnostics), ...sectionsOf(diff, (names) => truncator.names(names))];
  const tables = sections.map((section) => markdownSection(section, truncator));
  const verdict = verdictOf(diff).map((line) => `${line}\n`);
  return ["### kubetaint diff\n", ...verdict, ...tables, ...shortenedNote(truncator)].join("\n");
}
