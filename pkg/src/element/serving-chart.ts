// An app's serving replicas over time: before the incident, at their lowest, and once all has settled.

import type { AppOutcome } from "kubetaint";
import { css, html, nothing } from "lit";
import { formatCount } from "../wording/counts.js";
import { toneOf } from "../wording/outcomes.js";

/** In hundredths of the width. A dip of no known length still shows. */
const BEFORE = 14;
const SHORTEST = 8;
const LONGEST = 66;

/** `longest` is the dip that fills the chart, in seconds, so that the charts of one list share their scale. */
export function servingChart(app: AppOutcome, longest: number): unknown {
  const { before, lowest, after } = app;
  const most = Math.max(before.serving, after.serving);
  if (lowest.serving === most) return nothing;
  const { seconds } = lowest;
  const dip = seconds === undefined ? 100 - BEFORE : Math.max(SHORTEST, (LONGEST * seconds) / longest);
  const length = seconds === undefined ? "for good" : seconds > 0 ? `for ${seconds}s or more` : "briefly";
  const stages = [
    { width: BEFORE, serving: before.serving, words: "" },
    { width: lowest.serving < before.serving ? dip : 0, serving: lowest.serving, words: length },
    { width: seconds === undefined ? 0 : 100 - BEFORE - dip, serving: after.serving, words: "" },
  ].filter(({ width }) => width > 0);
  const label = stages.map(({ serving, words }) => `${formatCount(serving)} ${words}`.trim()).join(", then ");
  const stage = ({ width, serving, words }: (typeof stages)[number]) =>
    html`<span data-tone=${(words && toneOf(app) === "bad" && "bad") || (serving < before.serving ? "notable" : "good")} .style=${`flex: ${width}; --share: ${serving / most}`}>
      ${formatCount(serving)} ${width > 3 * SHORTEST ? words : ""}</span>`;
  return html`<div class="serving" role="img" aria-label="Serving: ${label}">${stages.map(stage)}</div>`;
}

export const chartStyles = css`
  kubetaint-outcomes .serving {
    display: flex; max-width: 30rem; margin: 0.3rem 0;
    & span {
      position: relative; min-width: 0; padding: 1.5rem 0 0; font-size: 0.6875rem; white-space: nowrap;
    }
    & span::before {
      content: ""; position: absolute; inset: calc((1 - var(--share)) * 1.25rem) 0 auto;
      box-sizing: content-box; height: calc(var(--share) * 1.25rem); border-top: 2px solid;
      background: color-mix(in srgb, currentColor 18%, transparent);
    }
  }
`;
