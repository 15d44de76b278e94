import type { Diagnostic } from "kubetaint";
import { css, html, nothing, type TemplateResult } from "lit";
import { counted, formatCount } from "../wording/counts.js";
import { prose, qualified } from "./wording.js";

const MAX_LISTED = 100;
const SEVERITIES = [
  ["error", "error"],
  ["warning", "warning"],
  ["info", "note"],
] as const;

export type OnAction = (action: "reveal" | "fix" | "witness", diagnostic: Diagnostic) => void;

function item(diagnostic: Diagnostic, act: OnAction | undefined): TemplateResult {
  const { severity, code, message, consequence, file, line, column = 1, object, fix, witness } = diagnostic;
  const where =
    line === undefined
      ? (file ?? (object && `${object.kind} ${qualified(object)}`))
      : `${file ?? "input"}:${line}:${column}`;
  const place =
    act && line !== undefined
      ? html`<button class="place" @click=${() => act("reveal", diagnostic)}>${where}</button>`
      : where;
  return html`<li>
    <b class="severity ${severity}">${severity === "info" ? "note" : severity}</b>
    <div>
      <p>${prose(message)}</p>
      <small>
        ${place} <code>${code}</code>
        ${consequence ? html`<span>${prose(consequence)}</span>` : nothing}
        ${act && witness ? html`<button class="action" @click=${() => act("witness", diagnostic)}>Load a cluster that shows it</button>` : nothing}
        ${act && fix ? html`<button class="action" @click=${() => act("fix", diagnostic)}>Fix: ${prose(fix.title)}</button>` : nothing}
      </small>
    </div>
  </li>`;
}

/** The gravest first, and otherwise in the library's order. */
export function diagnosticList(known: Diagnostic[] | undefined, act: OnAction | undefined): TemplateResult {
  const all = known ?? [];
  const groups = SEVERITIES.map(([severity, noun]) => ({
    noun,
    found: all.filter((diagnostic) => diagnostic.severity === severity),
  })).filter(({ found }) => found.length > 0);
  const listed = groups.flatMap(({ found }) => found).slice(0, MAX_LISTED);
  const counts = groups.map(({ noun, found }) => counted(found.length, noun)).join(", ");
  return html`<section class="diagnostics" aria-labelledby="diagnostics-title">
    <div class="bar">
      <h2 id="diagnostics-title">Diagnostics</h2>
      <p role="status">${counts || (known ? "None" : "Checking…")}${all.length > MAX_LISTED ? ` · showing the first ${formatCount(MAX_LISTED)}` : ""}</p>
    </div>
    ${listed.length > 0 ? html`<ul tabindex="0">${listed.map((diagnostic) => item(diagnostic, act))}</ul>` : nothing}
  </section>`;
}

export const diagnosticStyles = css`
  .diagnostics {
    position: relative; display: flex; flex: none; flex-direction: column; max-height: 33dvh; margin-top: -1px;
    border-top: 1px solid var(--border);
  }
  .diagnostics:not(:has(.error, .warning)) { max-height: 20dvh; }
  /* A share of a view that grows with its rows is no limit, so there the page scrolls and not the list. */
  @container (max-width: 36rem) { .diagnostics, .diagnostics:not(:has(.error, .warning)) { max-height: 40%; } }
  .diagnostics .bar { min-height: 2.125rem; }
  .diagnostics ul { overflow: auto; font-size: 0.8125rem; }
  .diagnostics li { position: relative; display: flex; gap: 0.5rem; padding: 0.55rem 1rem; }
  .diagnostics li + li { border-top: 1px solid var(--border); }
  .diagnostics li:has(.place):hover { background: var(--surface); }
  .diagnostics small { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.25rem 0.75rem; margin-top: 0.15rem; }
  .diagnostics p code { display: inline-block; }
  .diagnostics small code { font-size: inherit; }
  .severity { flex: none; width: 3.9rem; }
  .severity.info { color: var(--muted); }
  .severity.warning { color: var(--warning); }
  .place { color: var(--accent); text-decoration: underline; }
  /* The whole entry goes to the place; the fix button lies above. */
  .place::after { content: ""; position: absolute; inset: 0; }
  .diagnostics .action { position: relative; }
`;
