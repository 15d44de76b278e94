// Asks the library, and gives the answers to both questions one shape.

import { type Options, type Outcome, type WhatIf, type WhatIfEach, whatIf, whatIfEach } from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { severityOf } from "../../wording/outcomes.js";
import { type Detail, reportOf, reportOfEach, type WhatIfReport } from "../../wording/what-if-report.js";
import type { SourceFile } from "../input.js";
import { progress } from "../print/progress.js";
import type { Question } from "./question.js";

export interface Answer {
  result: WhatIf | WhatIfEach;
  /** Those that some app has. Absent when no app was checked. */
  outcomes: Set<Outcome> | undefined;
  report(detail: Detail): WhatIfReport;
}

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
  if ("incidents" in question) return answerOf(whatIf(sources, question.incidents, options));
  const onProgress = (done: number, count: number) =>
    progress.update(() => `Tried ${formatCount(done)} of ${counted(count, "outage")}`);
  return answerOfEach(whatIfEach(sources, question.each, { ...options, onProgress }));
}
