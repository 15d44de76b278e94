// Asks the library, and gives the answers to both questions one shape.

import { type Options, type Outcome, type WhatIf, type WhatIfEach, whatIf, whatIfEach } from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { severityOf } from "../../wording/outcomes.js";
import { type Detail, reportOf, reportOfEach, type WhatIfReport } from "../../wording/what-if-report.js";
import type { SourceFile } from "../input.js";
import { ProgressLine } from "../print/progress.js";
import type { Question } from "./question.js";

export interface Answer {
  result: WhatIf | WhatIfEach;
  /** Those that some app has. Absent when no app was checked. */
  outcomes: Set<Outcome> | undefined;
  report(detail: Detail): WhatIfReport;
}

/** Less than this is read before a person would wonder. */
const LARGE_BYTES = 10e6;

function answerOf(result: WhatIf): Answer {
  const outcomes = result.apps.length > 0 ? new Set(result.apps.map(severityOf)) : undefined;
  return { result, outcomes, report: (detail) => reportOf(result, detail) };
}

function answerOfEach(result: WhatIfEach): Answer {
  const { outages, sufferingAlready, apps } = result;
  const outcomes = new Set([...sufferingAlready, ...outages.flatMap((outage) => outage.apps)].map(severityOf));
  if (outages.some(({ moved }) => moved > 0)) outcomes.add("moves");
  const isChecked = apps > 0 && outages.length > 0;
  return { result, outcomes: isChecked ? outcomes : undefined, report: (detail) => reportOfEach(result, detail) };
}

export function ask(question: Question, sources: SourceFile[], options: Options): Answer {
  const progress = new ProgressLine();
  const bytes = sources.reduce((sum, { text }) => sum + text.length, 0);
  if (bytes >= LARGE_BYTES) progress.show(`Working through ${formatCount(Math.round(bytes / 1e6))} MB of input`);
  const onProgress = (done: number, count: number) =>
    progress.update(() => `Tried ${formatCount(done)} of ${counted(count, "outage")}`);
  try {
    if ("incidents" in question) return answerOf(whatIf(sources, question.incidents, options));
    return answerOfEach(whatIfEach(sources, question.each, { ...options, onProgress }));
  } finally {
    progress.erase();
  }
}
