import type { Diff } from "kubetaint";
import { errorCaveat } from "../../wording/diagnostics.js";
import { summaryOf } from "../../wording/verdict.js";

/** Sentences that hold no users' text. */
export function verdictOf(diff: Diff): string[] {
  return [...summaryOf(diff), ...errorCaveat(diff.diagnostics, "change")];
}
