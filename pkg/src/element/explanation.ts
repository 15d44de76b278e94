import type { Clause, Step } from "kubetaint";
import { css, html, nothing, type TemplateResult } from "lit";
import type { Reasons } from "./rows.js";
import { cause, prose } from "./wording.js";

function clause({ field, holds, summary }: Clause): TemplateResult {
  return html`<li>
    <span class="verdict" role="img" aria-label=${holds ? "holds" : "does not hold"}>${holds ? "✓" : "✗"}</span>
    <span>${prose(summary)} <code class="field">${field}</code></span>
  </li>`;
}

function step({ by, type, summary, clauses }: Step): TemplateResult {
  return html`<li class="step ${type}">
    <p>${cause(by)}: ${prose(summary)}</p>
    ${clauses.length > 0 ? html`<ul>${clauses.map(clause)}</ul>` : nothing}
  </li>`;
}

const refusal = (name: string): TemplateResult =>
  html`<li class="step voided"><p>Policy <b>${name}</b>: is refused, so it does nothing. Its errors are under Diagnostics.</p></li>`;

export const isIdle = ({ type }: Step): boolean => type === "keeps" || type === "not-targeted";

/** Every policy and rule for one target: those that do something, and then the others, each in running order. */
export function explanationPanel(name: string, explanation?: Reasons): TemplateResult {
  if (!explanation) return html`<p class="explanation none">Explaining…</p>`;
  const { steps, kept, refused } = explanation;
  return html`<section class="explanation" aria-label="Explanation for ${name}">
    <ol>${refused.map(refusal)}${steps.toSorted((a, b) => Number(isIdle(a)) - Number(isIdle(b))).map(step)}</ol>
    ${kept.map(({ text, summary }) => html`<p class="stays"><b>${text}</b> stays: ${prose(summary)}</p>`)}
  </section>`;
}

export const explanationStyles = css`
  .explanation { padding: 0 0.5rem 0.35rem 1.1rem; font-size: 0.8125rem; }
  .step, .stays { padding-left: 0.75rem; border-left: 2px solid var(--border); }
  .step + .step, .stays { margin-top: 0.65rem; }
  .step > p::first-letter { text-transform: uppercase; }
  .step.adds { border-color: var(--added); }
  .step.removes { border-color: var(--accent); }
  .step.voided { border-color: var(--error); }
  .step li { display: flex; gap: 0.4rem; margin-top: 0.15rem; color: var(--muted); }
  .verdict { flex: none; width: 1em; color: var(--text); }
  .field {
    padding: 0 0.3rem; border: 1px solid var(--border); border-radius: 4px;
    font-size: 0.6875rem; display: inline-block;
  }
`;
