// One target or one workload by itself, as on its own page in a dashboard.

import { css, html, nothing, type TemplateResult } from "lit";
import { abridged, counted } from "../wording/counts.js";
import { explanationPanel, isIdle } from "./explanation.js";
import { messagePart } from "./pending.js";
import { advicePart, placementPanel } from "./placement-explanation.js";
import type { Reasons, Row } from "./rows.js";
import { rehearsalPart, removedList, type TargetActions, taintList, targetDetails } from "./table.js";
import { prose } from "./wording.js";
import type { WorkloadReasons, WorkloadTarget } from "./workload-rows.js";

const MOST_GROUPS = 20;

/** The rules that do something are in sight, and the others a click away. */
export function targetAlone(row: Row, reasons: Reasons, actions: TargetActions): TemplateResult {
  const idle = reasons.steps.filter(isIdle);
  const others = html`<details>
    <summary>${counted(idle.length, "rule changes", "rules change")} nothing</summary>
    ${explanationPanel(`the other rules on ${row.name}`, { ...reasons, steps: idle, kept: [], refused: [] })}
  </details>`;
  return html`<div class="target" role="group" aria-label="Taints of ${row.name}">${taintList(row)}${removedList(row)}</div>
    ${targetDetails(row, { ...reasons, steps: reasons.steps.filter((step) => !isIdle(step)) }, actions)}
    ${idle.length > 0 ? others : nothing}
    ${rehearsalPart(row, actions)}`;
}

export function workloadAlone(reasons: WorkloadReasons, apply?: (pair: WorkloadTarget) => void): TemplateResult {
  const { workload, summary, groups, messages, advice } = reasons;
  const panels = groups.map(({ targets, explanation }) =>
    placementPanel({ workload, target: targets[0] ?? "", list: "placements" }, explanation, apply, abridged(targets)),
  );
  const rest = groups.slice(MOST_GROUPS).flatMap(({ targets }) => targets);
  return html`<p><b>It ${prose(summary)}.</b></p>
    ${messages.length > 0 ? html`<div class="placement">${messages.slice(-1).map((message) => messagePart(message))}</div>` : nothing}
    ${groups.length > 0 ? panels.slice(0, MOST_GROUPS) : html`<p class="none">The input has nothing to place it on.</p>`}
    ${rest.length > 0 ? html`<details><summary>${counted(rest.length, "more target")}</summary>${panels.slice(MOST_GROUPS)}</details>` : nothing}
    ${advice.length > 0 ? html`<div class="placement">${advice.map(advicePart)}</div>` : nothing}`;
}

export const aloneStyles = css`
  .alone { padding: 0.75rem 1rem; }
  .alone > * + *, .alone details > * + *, .alone ul + ul { margin-top: 0.65rem; }
  .alone .placement + .placement { padding-top: 0.65rem; border-top: 1px solid var(--border); }
  .alone .target { padding: 0; border: 0; }
  .alone .explanation { padding-left: 0; }
  .alone :is(.what-if, .rehearsal) { margin-inline: 0 1rem; }
  .alone summary { width: fit-content; color: var(--accent); font-size: 0.8125rem; cursor: pointer; }
`;
