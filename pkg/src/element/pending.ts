// Pods with no node and what keeps them there, and what the scheduler and other events said.

import type { KnownEvent, SchedulerMessage } from "kubetaint";
import { html, nothing, type TemplateResult } from "lit";
import { abridged } from "../wording/counts.js";
import { formatWorkload } from "../wording/workloads.js";
import { prose, qualified } from "./wording.js";
import type { Workloads } from "./workload-rows.js";

const MOST_PARTS = 20;

export function messagePart({ workload, blames, comparison, next }: SchedulerMessage, isNamed = false): TemplateResult {
  return html`<div class="part">
    <p><b>The scheduler says${isNamed && workload ? ` of ${qualified(workload)}` : ""}:</b></p>
    ${blames.map(({ text, summary }) => html`<p>${text}<span class="none">: ${prose(summary)}</span></p>`)}
    ${[...comparison, ...next].map((sentence) => html`<p>${prose(sentence)}</p>`)}
  </div>`;
}

const eventPart = ({ reason, object, message, summary, next }: KnownEvent) => html`<div class="part">
  <p><b>${reason}${object ? ` for ${formatWorkload(object)}` : ""}:</b> <span class="none">${message}</span></p>
  <p>${prose(`${summary} ${next}`)}</p>
</div>`;

export function pendingPanel({ pending = [], messages = [], events = [] }: Workloads): unknown {
  const causes = pending.map(
    ({ pods, verdict, reasons }) => html`<div class="part">
      <p><b>${abridged(pods.map(qualified))}</b> ${prose(verdict)}.</p>
      ${reasons.map((reason) => html`<p class="none">${prose(reason)}</p>`)}
    </div>`,
  );
  const parts = [...causes, ...messages.map((message) => messagePart(message, true)), ...events.map(eventPart)];
  if (parts.length === 0) return nothing;
  const [title, rest] = [pending.length + messages.length > 0 ? "Pending" : "Events", parts.slice(MOST_PARTS)];
  return html`<div class="title"><h2>${title}</h2></div>
    <section class="placement pending" aria-label=${title}>
      ${parts.slice(0, MOST_PARTS)} ${rest.length > 0 ? html`<details><summary>${rest.length} more</summary>${rest}</details>` : nothing}
    </section>`;
}
