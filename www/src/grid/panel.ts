import "./panel.css";
import { html, nothing, render, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { abridged, counted, formatCount } from "../../../pkg/src/wording/counts.js";
import { toInput } from "../documents.js";
import type { Page } from "../page.js";
import { toOptions } from "../store.js";
import type { Refresh } from "../tabs.js";
import type { Cell, Grid, Picture } from "./grid.worker.js";
import { type ConditionState, type Outcome, STATES } from "./states.js";

const MAX_PICKERS = 10;
const MAX_NAMES = 2;

const OUTCOMES: Record<Outcome, { symbol: string; meaning: string }> = {
  add: { symbol: "+", meaning: "addOnConditions match, and the taints are added" },
  remove: { symbol: "−", meaning: "removeOnConditions match, and the taints are removed" },
  both: { symbol: "±", meaning: "both lists match, and removal wins" },
  keep: { symbol: "=", meaning: "neither matches, and the taints stay as they are" },
  void: { symbol: "!", meaning: "the Cluster API refuses a taint, and the whole update is lost" },
};

const word = (outcome: Outcome) => html`<b><span aria-hidden="true">${OUTCOMES[outcome].symbol}</span> ${outcome}</b>`;
const codes = (texts: string[], joint: string) => texts.map((text, at) => html`${at ? joint : ""}<code>${text}</code>`);
const note = (text: string) => html`<p class="grid-note">${text}</p>`;

function picker(label: string, choices: readonly string[], chosen: string, choose: (choice: string) => void) {
  const onChange = (event: Event) => choose((event.target as HTMLSelectElement).value);
  return html`<label>
    <span>${label}</span>
    <select class="button" @change=${onChange}>
      ${choices.map((choice) => html`<option .value=${choice} .selected=${live(choice === chosen)}>${choice}</option>`)}
    </select>
  </label>`;
}

function cell({ outcome, clusters }: Cell): TemplateResult {
  return html`<td data-outcome=${outcome}>${word(outcome)} <small>${abridged(clusters, MAX_NAMES)}</small></td>`;
}

function table({ name, axes: [across, down], rows }: Picture): TemplateResult {
  const corner = down === undefined ? nothing : html`<td class="grid-corner" colspan="2" rowspan="2"></td>`;
  const side = (at: number) => html`
    ${at === 0 ? html`<th scope="rowgroup" rowspan="4" class="grid-axis"><span>${down}</span></th>` : nothing}
    <th scope="row">${STATES[at]}</th>`;
  return html`<table aria-label="What ${name} does in each state">
    ${down === undefined ? nothing : html`<colgroup><col class="grid-axis" /><col class="grid-side" /></colgroup>`}
    <colgroup span="4"></colgroup>
    <thead>
      <tr>${corner}<th scope="colgroup" colspan="4" class="grid-axis">${across}</th></tr>
      <tr>${STATES.map((state) => html`<th scope="col">${state}</th>`)}</tr>
    </thead>
    <tbody>
      ${rows.map((cells, at) => html`<tr>${down === undefined ? nothing : side(at)}${cells.map(cell)}</tr>`)}
    </tbody>
  </table>`;
}

function whereabouts({ rows, elsewhere, unasked }: Picture): string {
  const inside = rows.flat().flatMap(({ clusters }) => clusters).length;
  const total = inside + elsewhere.length;
  return [
    total + unasked === 0 && "It targets none of your clusters.",
    total > 0 && `It targets ${formatCount(total)} of your clusters${inside ? ", named in their cells" : ""}.`,
    elsewhere.length > 0 && `In a state not shown here: ${abridged(elsewhere)}.`,
    unasked > 0 && `Not counted: ${counted(unasked, "more cluster")} with none of these conditions, and no Ready.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function legend({ rows }: Picture): TemplateResult {
  const isVoided = rows.flat().some(({ outcome }) => outcome === "void");
  const outcomes = (Object.keys(OUTCOMES) as Outcome[]).filter((outcome) => outcome !== "void" || isVoided);
  const entry = (outcome: Outcome) =>
    html`<dt data-outcome=${outcome}>${word(outcome)}</dt><dd>${OUTCOMES[outcome].meaning}</dd>`;
  return html`<dl class="grid-legend">${outcomes.map(entry)}</dl>`;
}

export function mountPanel({ store, engine }: Page, panel: HTMLElement): Refresh {
  const { draw } = engine.remote<typeof import("./grid.worker.js")>("grid");
  const held = new Map<string, ConditionState>();
  let name: string | undefined;
  panel.classList.add("grid");

  function choosePolicy(choice: string): void {
    name = choice;
    held.clear();
    store.update({});
  }

  function further({ held: settings }: Picture): TemplateResult {
    const hold = (condition: string) => (state: string) => {
      held.set(condition, state as ConditionState);
      store.update({});
    };
    const fixed = settings.slice(MAX_PICKERS).map(([condition, state]) => `${condition}=${state}`);
    return html`<div class="grid-further" role="group" aria-label="Further conditions">
      ${settings.slice(0, MAX_PICKERS).map(([condition, state]) => picker(condition, STATES, state, hold(condition)))}
      ${fixed.length > 0 ? html`<p>Held fixed: ${abridged(fixed)}</p>` : nothing}
    </div>`;
  }

  function policy(picture: Picture, names: string[]): TemplateResult {
    const { taints, targets, axes } = picture;
    return html`
      ${names.length > 1 ? picker("Policy", names, picture.name, choosePolicy) : html`<h2>Policy ${picture.name}</h2>`}
      <dl class="grid-facts">
        <dt>Taints</dt><dd>${codes(taints, ", ")}</dd>
        <dt>Targets</dt><dd>${targets.length > 0 ? codes(targets, " and ") : "every cluster"}</dd>
      </dl>
      ${picture.held.length > 0 ? further(picture) : nothing}
      ${
        axes.length === 0
          ? html`<p>It has no addOnConditions and no removeOnConditions, so it never adds or removes a taint.</p>`
          : html`${table(picture)}<p class="grid-muted">${whereabouts(picture)}</p>${legend(picture)}`
      }`;
  }

  function whole({ names, undrawn, errors, picture }: Grid, failover: boolean): TemplateResult {
    const faulty = `The input has ${counted(errors, "error")}, so a policy may be missing here.`;
    const off = "The Failover feature gate is off, so no policy runs. This is what it would do with the gate on.";
    const empty = html`<p class="grid-muted">Paste a ClusterTaintPolicy into Policies to see what it does in each state of a cluster.</p>`;
    return html`
      ${errors > 0 ? note(faulty) : nothing}
      ${undrawn.length > 0 ? note(`To be drawn here, a policy needs a metadata.name: ${abridged(undrawn)}.`) : nothing}
      ${picture && !failover ? note(off) : nothing}
      ${picture ? policy(picture, names) : empty}`;
  }

  return async (signal) => {
    const { documents, switches } = store.state;
    const grid = await draw({ input: toInput(documents), options: toOptions(switches), name, held }, signal);
    render(whole(grid, switches.failover), panel);
  };
}
