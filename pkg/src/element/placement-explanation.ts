import type { Advice, Remedy } from "kubetaint";
import { css, html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { adviceRows, formatCondition } from "../wording/advice.js";
import { prose, qualified } from "./wording.js";
import type { PlacementReasons, WorkloadTarget } from "./workload-rows.js";

async function copy(button: HTMLElement, yaml: string): Promise<void> {
  const status = button.nextElementSibling;
  // The clipboard is missing on plain HTTP, and can be refused anywhere.
  let outcome = "Copied";
  try {
    await navigator.clipboard.writeText(yaml);
  } catch {
    outcome = "The browser refused. Select the text to copy it.";
  }
  if (status) status.textContent = outcome;
}

export function advicePart(advice: Advice): TemplateResult {
  return html`<div class="part advice">
    <p><b>About</b> <code>${advice.key}</code></p>
    ${advice.conditions.map((condition) => html`<p class="none">${formatCondition(condition)}</p>`)}
    ${adviceRows(advice).map(([label, text]) => html`<p><span class="none label">${label}:</span> ${prose(text)}</p>`)}
  </div>`;
}

function remedyPart(
  { path, yaml, policy, note }: Remedy,
  selectorsBlock: boolean,
  apply?: (() => void) | string,
): TemplateResult {
  return html`<div class="part remedy">
    ${note ? html`<p>${note}</p>` : nothing}
    <p>To tolerate this, put first in <code>${path}</code>${policy ? ` of ${policy.kind} ${qualified(policy)}` : ""}:</p>
    <pre><code>${yaml}</code></pre>
    ${selectorsBlock ? html`<p class="none">The selector would still keep it out.</p>` : nothing}
    ${typeof apply === "string" ? html`<p class="none">${prose(apply)}</p>` : nothing}
    ${typeof apply === "function" ? html`<button class="action" @click=${apply}>Apply</button>` : nothing}
    <button class="action" @click=${(event: Event) => copy(event.currentTarget as HTMLElement, yaml)}>Copy YAML</button>
    ${keyed(yaml, html`<small role="status"></small>`)}
  </div>`;
}

/** Placement and eviction are answered apart, since neither follows from the other. `place` names the targets. */
export function placementPanel(
  pair: WorkloadTarget,
  explanation?: PlacementReasons,
  apply?: (pair: WorkloadTarget) => void,
  place = pair.target,
): TemplateResult {
  const { workload } = pair;
  if (!explanation) return html`<p class="placement none">Explaining…</p>`;
  const { placementSummary, evictionSummary, reasons, taints, advice = [], remedy } = explanation;
  const selectors = reasons.filter(({ type }) => type === "selector");
  return html`<section class="placement" aria-label="Explanation for ${qualified(workload)} on ${place}">
    <div class="part">
      <p><b>Placement on ${place}:</b> ${prose(placementSummary)}</p>
      ${reasons.map(({ summary }) => html`<p class="none">${prose(summary)}</p>`)}
    </div>
    <p class="part"><b>Eviction:</b> ${prose(evictionSummary)}</p>
    ${
      taints.length > 0
        ? html`<ul class="part">${taints.map(({ text, summary }) => html`<li><code>${text}</code> <span class="none">${prose(summary)}</span></li>`)}</ul>`
        : nothing
    }
    ${advice.map(advicePart)}
    ${remedy ? remedyPart(remedy, selectors.length > 0, apply && (explanation.uneditable ?? (() => apply(pair)))) : nothing}
  </section>`;
}

export const placementStyles = css`
  .placement { padding: 0 0.5rem 0.35rem 0; font-size: 0.8125rem; }
  .part { padding-left: 0.75rem; border-left: 2px solid var(--border); }
  .part + .part { margin-top: 0.65rem; }
  .advice .label { display: inline-block; }
  .advice .label::first-letter { text-transform: uppercase; }
  .remedy { border-color: var(--accent); }
  .remedy pre {
    margin: 0.35rem 0; padding: 0.5rem 0.65rem; border: 1px solid var(--border); border-radius: 5px;
    background: var(--background); white-space: pre-wrap;
  }
  .remedy small { margin-left: 0.5rem; }
`;
