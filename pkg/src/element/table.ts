import type { Ref, WhatIf } from "kubetaint";
import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Rehearsal } from "./answers.js";
import { explanationPanel } from "./explanation.js";
import { flipPanel } from "./flips.js";
import type { PrintedTaint, Reasons, Row } from "./rows.js";
import type { Flip, Sort } from "./types.js";
import { cause, prose } from "./wording.js";

export interface TargetActions {
  /** Absent if the host does not offer it. */
  flip: ((flip: Flip) => void) | undefined;
  rehearse: (rehearsal: Rehearsal) => void;
  /** The host shows the answer, so each row has a button for it. */
  isOffered: boolean;
  /** What the view was last asked itself, and its answer once that is known. */
  rehearsal: Rehearsal | undefined;
  outcome: WhatIf | undefined;
}

interface Controls extends TargetActions {
  selected: Ref | null;
  explanation: Reasons | undefined;
  select: (target: Ref | null) => void;
  sort: Sort;
  sortBy: (sort: Sort) => void;
}

export const isTarget = ({ kind, name }: Row, target: Ref | null): boolean =>
  kind === target?.kind && name === target.name;

/** Lets a long taint wrap before its effect rather than inside a word. */
export function breakable(text: string): TemplateResult {
  const effect = text.lastIndexOf(":") + 1;
  return html`${text.slice(0, effect)}<wbr />${text.slice(effect)}`;
}

function present({ text, by }: PrintedTaint): TemplateResult {
  return html`<li class=${by ? "added" : "kept"}>
    <code>${breakable(text)}</code>
    <small>${by ? html`<span aria-hidden="true">+</span> added by ${cause(by)}` : "already there"}</small>
  </li>`;
}

function removed({ text, by }: PrintedTaint): TemplateResult {
  return html`<li class="removed">
    <del><code>${breakable(text)}</code></del>
    <small><span aria-hidden="true">−</span> removed ${by ? html`by ${cause(by)}` : nothing}</small>
  </li>`;
}

export const taintList = ({ taints }: Row): TemplateResult =>
  taints.length > 0 ? html`<ul>${taints.map(present)}</ul>` : html`<span class="none">No taints</span>`;

export const removedList = (row: Row) =>
  row.removed.length > 0 ? html`<ul>${row.removed.map(removed)}</ul>` : nothing;

const QUESTIONS = { down: "what if this goes down?", drain: "can this node be drained?" };

const questionButton = ({ kind, name }: Row, type: Rehearsal["type"], { rehearse }: TargetActions) =>
  html`<button class="what-if" @click=${() => rehearse({ type, target: { kind, name } })}>${QUESTIONS[type]}</button>`;

/** The questions about a target, and the answer to the last. What has a place in the text is under Diagnostics. */
export function rehearsalPart(row: Row, actions: TargetActions): TemplateResult {
  const { rehearsal, outcome } = actions;
  const gaps = outcome?.diagnostics.filter(({ line, severity }) => line === undefined && severity !== "info") ?? [];
  const answer = html`<div class="rehearsal">
    ${gaps.map(({ message }) => html`<p class="none">${prose(message)}</p>`)}
    ${outcome ? html`<kubetaint-outcomes .result=${outcome}></kubetaint-outcomes>` : "Rehearsing…"}
  </div>`;
  return html`${questionButton(row, "down", actions)} ${row.kind === "Node" ? questionButton(row, "drain", actions) : nothing}
    ${isTarget(row, rehearsal?.target ?? null) ? answer : nothing}`;
}

/** Why it has its taints, and the conditions that the user can flip. */
export function targetDetails(row: Row, explanation: Reasons | undefined, { flip }: TargetActions): TemplateResult {
  const { kind, name } = row;
  const flips =
    flip && explanation?.uneditable
      ? html`<p class="explanation none">${prose(explanation.uneditable)}</p>`
      : flip && explanation
        ? flipPanel(name, explanation.conditions, (condition, status) =>
            flip({ target: { kind, name }, condition, status }),
          )
        : nothing;
  return html`${flips}${explanationPanel(name, explanation)}`;
}

function targetRows(row: Row, open: boolean, controls: Controls): TemplateResult {
  const [{ kind, name }, { explanation, select }] = [row, controls];
  return html`
    <tr class=${open ? "target open" : "target"}>
      <th scope="row">
        <button aria-expanded=${open} title="Explain" @click=${() => select(open ? null : { kind, name })}>${name}</button>
        <small>${kind}<span aria-hidden="true"> · <span class="cue">why?</span></span></small>
        ${open || !controls.isOffered ? nothing : questionButton(row, "down", controls)}
      </th>
      <td>${taintList(row)}</td>
      <td>${removedList(row)}</td>
    </tr>
    ${open ? html`<tr class="why"><td colspan="3">${targetDetails(row, explanation, controls)}${rehearsalPart(row, controls)}</td></tr>` : nothing}
  `;
}

/** Each press goes on through `cycle`, and then back to the input's order. */
function sortingHeader(label: string, cycle: Sort[], { sort, sortBy }: Controls): TemplateResult {
  const at = cycle.indexOf(sort);
  const direction = at < 0 ? nothing : sort.startsWith("-") ? "descending" : "ascending";
  return html`<th scope="col" aria-sort=${direction}><button title="Sort" @click=${() => sortBy(cycle[at + 1] ?? "")}>${label}</button></th>`;
}

/** Removed taints have a column of their own, so that "Taints" lists only what a target has. */
export function taintTable(rows: Row[], controls: Controls): TemplateResult {
  const body = repeat(
    rows,
    ({ kind, name }) => `${kind}/${name}`,
    (row) => targetRows(row, isTarget(row, controls.selected), controls),
  );
  return html`<table aria-label="Taints">
    <thead>
      <tr>
        ${sortingHeader("Name", ["name", "-name"], controls)} ${sortingHeader("Taints", ["-taints", "taints"], controls)}
        <th scope="col">Removed</th>
      </tr>
    </thead>
    <tbody>${body}</tbody>
  </table>`;
}

export const tableStyles = css`
  thead th:nth-child(1) { width: 20%; }
  thead th:nth-child(2) { width: 47%; }
  thead th:has(button) { padding-block: 0.15rem; }
  thead th { vertical-align: middle; }
  thead button { min-height: 1.5rem; }
  thead button:hover, [aria-sort] button { color: var(--text); }
  thead button::after { content: "↕" / ""; margin-left: 0.3rem; font-weight: normal; }
  [aria-sort="ascending"] button::after { content: "↑" / ""; }
  [aria-sort="descending"] button::after { content: "↓" / ""; }

  .target { scroll-margin-top: 2rem; }
  .target th { position: relative; font-weight: normal; }
  .target th small { padding-left: 1.1rem; }
  .target button:not(.what-if) { display: flex; gap: 0.65rem; font-weight: 600; scroll-margin-top: 3rem; }
  .target button:hover { color: var(--accent); }
  .target [aria-expanded]::before {
    content: ""; flex: none; box-sizing: border-box; width: 0.45rem; height: 0.45rem; margin-top: 0.4rem;
    border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg;
  }
  .target [aria-expanded]::after { content: ""; position: absolute; inset: 0; }
  .target [aria-expanded="true"]::before { rotate: 45deg; }

  .target li + li { margin-top: 0.5rem; }
  .target small { display: block; margin-top: 0.1rem; }
  .target code {
    display: inline-block; padding: 0.05rem 0.35rem; border: 1px solid var(--border); border-radius: 4px;
    background: var(--surface);
  }
  .added code {
    border-color: color-mix(in srgb, var(--added) 35%, transparent);
    background: color-mix(in srgb, var(--added) 8%, transparent); color: var(--added);
  }
  .removed code { border-style: dashed; background: none; color: var(--muted); text-decoration: line-through; }
  .cue { color: var(--accent); }
  .what-if { position: relative; min-height: 1.5rem; margin-left: 1.1rem; color: var(--accent); font-size: 0.75rem; text-align: left; }
  .rehearsal { margin: 0.5rem 0.5rem 0.35rem 1.1rem; }
  .what-if:hover { text-decoration: underline; }

  @container (max-width: 36rem) {
    thead { position: static; display: block; width: auto; height: auto; overflow: visible; clip-path: none; }
    thead tr { display: flex; border-bottom: 1px solid var(--border); }
    thead th:nth-child(n) { position: static; width: auto; border: 0; }
    thead th:last-child { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
    .target { padding-block: 0.6rem; border-bottom: 1px solid var(--border); }
    .target.open { border-bottom-color: transparent; }
    .target > * { padding-block: 0; border: 0; }
    .target th { display: flex; flex-wrap: wrap; align-items: baseline; }
    .target .what-if { margin-left: auto; }
    .target th small { flex: none; padding-left: 0.5rem; }
    .target td { padding-left: 2.1rem; }
    .target td > * { display: block; margin-top: 0.4rem; }
  }
`;
