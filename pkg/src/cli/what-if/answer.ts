// Asks the library, and gives the answers to both questions one shape.

import {
  type AppOutcome,
  type Options,
  type WhatIf,
  type WhatIfEach,
  type WhatIfOptions,
  whatIf,
  whatIfEach,
} from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { errorCaveat } from "../../wording/diagnostics.js";
import { isDrained } from "../../wording/drain-report.js";
import { type Severity, severityOf } from "../../wording/outcomes.js";
import { rivalryNote } from "../../wording/remedies.js";
import { type Detail, reportOf, reportOfEach, type WhatIfReport } from "../../wording/what-if-report.js";
import { type Input, withNotes } from "../gather.js";
import type { Need } from "../live/fetch.js";
import type { Gaps } from "../live/gaps.js";
import { progress } from "../print/progress.js";
import { unrenderedCaveat } from "../repository/part.js";
import type { Question } from "./question.js";

export interface Answer {
  result: WhatIf | WhatIfEach;
  /** Those that some app has. Absent when no app was checked, or none can be trusted. */
  outcomes: Set<Severity> | undefined;
  /** Some drain does not finish. */
  isStuck: boolean;
  report(detail: Detail): WhatIfReport;
}

/** A report that ends with what the input lacked. */
function qualified(report: WhatIfReport, { diagnostics }: Answer["result"], gaps: Gaps): WhatIfReport {
  return {
    ...report,
    verdict: [
      ...rivalryNote(report.treatments),
      ...report.verdict,
      ...errorCaveat(diagnostics, "answer"),
      ...unrenderedCaveat(diagnostics),
      ...gaps.caveats(),
    ],
  };
}

function doubt(app: AppOutcome, gaps: Gaps): void {
  app.unchecked = [...app.unchecked, ...gaps.unchecked(app.to.length > 0)];
  for (const own of [app, ...(app.remedies ?? []).map(({ result }) => result)]) {
    if (own.survives && gaps.hidesMuch()) own.survives = null;
  }
}

export function answerOf(result: WhatIf, gaps: Gaps): Answer {
  for (const app of result.apps) doubt(app, gaps);
  const outcomes = result.apps.length > 0 && !gaps.hidesMuch() ? new Set(result.apps.map(severityOf)) : undefined;
  const isStuck = !(result.drain ?? []).every(isDrained);
  return { result, outcomes, isStuck, report: (detail) => qualified(reportOf(result, detail), result, gaps) };
}

export function answerOfEach(result: WhatIfEach, gaps: Gaps): Answer {
  const { outages, sufferingAlready, apps } = result;
  const suffering = [...sufferingAlready, ...outages.flatMap((outage) => outage.apps)];
  for (const app of suffering) doubt(app, gaps);
  if (gaps.unchecked(true).length > 0) for (const outage of outages) outage.movedUnchecked = outage.moved;
  if (gaps.unchecked(true).length > 0) result.roomChecked = false;
  const outcomes = new Set(suffering.map(severityOf));
  if (outages.some(({ moved }) => moved > 0)) outcomes.add("moves");
  return {
    result,
    outcomes: apps > 0 && outages.length > 0 && !gaps.hidesMuch() ? outcomes : undefined,
    isStuck: !outages.flatMap(({ drain = [] }) => drain).every(isDrained),
    report: (detail) => qualified(reportOfEach(result, detail), result, gaps),
  };
}

/** An incident needs only what goes with the kinds of target that it strikes. */
export function needOf(question: Question, options: Options): Need {
  if ("each" in question || question.incidents.length === 0) return {};
  return {
    narrow: (targets) => ({
      targetKinds: whatIf(targets, question.incidents, options).struck.map(({ target }) => target.kind),
    }),
  };
}

export function ask(question: Question, input: Input, options: WhatIfOptions): Answer {
  const { sources, gaps } = input;
  const settled = <Result extends Answer["result"]>(result: Result): Result => {
    const diagnostics = result.diagnostics.filter(({ code }) => code !== "no-budgets" || !gaps.isLive());
    // What it would suggest may be there already, unread.
    return withNotes({ ...result, diagnostics, suggestions: gaps.hidesMuch() ? [] : result.suggestions }, input);
  };
  const telling = (verb: string, noun: string) => ({
    ...options,
    onProgress: (done: number, count: number) =>
      progress.update(() => `${verb} ${formatCount(done)} of ${counted(count, noun)}`),
  });
  if ("incidents" in question) {
    return answerOf(settled(whatIf(sources, question.incidents, telling("Drained", "node"))), gaps);
  }
  const { each, drain } = question;
  const result = whatIfEach(sources, each, { ...telling("Tried", drain ? "drain" : "outage"), drain });
  return answerOfEach(settled(result), gaps);
}
