import type { Diff } from "kubetaint";
import { counted } from "../../wording/counts.js";
import { summaryOf } from "../../wording/verdict.js";

/** Sentences that hold no users' text. */
export function verdictOf(diff: Diff): string[] {
  const errors = diff.diagnostics.filter(({ severity }) => severity === "error").length;
  const caveat = errors > 0 ? [`The input has ${counted(errors, "error")}, so this may not be the whole change.`] : [];
  return [...summaryOf(diff), ...caveat];
}
