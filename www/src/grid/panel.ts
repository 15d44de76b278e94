import "./panel.css";
import type { ConditionState, GridCell, GridOutcome } from "kubetaint";
import { counted, formatCount } from "kubetaint/wording";
import { html, nothing, render, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { causeOf } from "../causes.js";
import { optionsOf, toInput } from "../documents.js";
import { nameList } from "../more.js";
import type { Page } from "../page.js";
import { SWITCHED_KIND } from "../store.js";
import type { Refresh } from "../tabs.js";
import type { Answer, PolicyGrid } from "./grid.worker.js";

/** In the order of the library's rows and cells. */
const STATES: ConditionState[] = ["True", "False", "Unknown", "absent"];
const MAX_PICKERS = 10;
const MAX_NAMES = 2;

const OUTCOMES: Record<GridOutcome, { symbol: string; meaning: string }> = {
  add: { symbol: "+", meaning: "the conditions call for the taints, and they are added" },
  remove: { symbol: "−", meaning: "the conditions call for their removal" },
  both: { symbol: "±", meaning: "both lists match, and removal wins" },
  keep: { symbol: "=", meaning: "neither matches, and the taints stay as they are" },
  void: { symbol: "!", meaning: "the Cluster API refuses a taint, and the whole update is lost" },
};

const word = (outcome: GridOutcome) =>
  html`<b><span aria-hidden="true">${OUTCOMES[outcome].symbol}</span> ${outcome}</b>`;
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

function overruledBy({ changes }: GridCell, name: string): unknown {
  const others = changes.filter(({ by }) => by.type !== "policy" || by.name !== name).map(({ by }) => causeOf(by));
  return others.length > 0 ? nameList([...new Set(others)], MAX_NAMES) : "another rule";
}

function cell(shown: GridCell, name: string): TemplateResult {
  const { outcome, overruled, targets, exceptions = [] } = shown;
  const odd = new Set(exceptions.flatMap((own) => own.targets));
  const exception = (own: GridCell) =>
    html`<small>${nameList(own.targets, MAX_NAMES)}: <em>${own.overruled ? html`overruled by ${overruledBy(own, name)}` : own.outcome}</em></small>`;
  return html`<td data-outcome=${outcome} ?data-overruled=${overruled}>
    ${word(outcome)} ${overruled ? html`<small><em>overruled by ${overruledBy(shown, name)}</em></small>` : nothing}
    <small>${nameList(
      targets.filter((own) => !odd.has(own)),
      MAX_NAMES,
    )}</small> ${exceptions.map(exception)}
  </td>`;
}

function table({ name, axes: [across, down], rows }: PolicyGrid): TemplateResult {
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
      ${rows.map((cells, at) => html`<tr>${down === undefined ? nothing : side(at)}${cells.map((shown) => cell(shown, name))}</tr>`)}
    </tbody>
  </table>`;
}

function targetSummary({ rows, elsewhere }: PolicyGrid): TemplateResult {
  const inside = rows.flat().flatMap(({ targets }) => targets).length;
  const total = inside + elsewhere.length;
  const targeted =
    total === 0
      ? "It targets none of your clusters or nodes."
      : `It targets ${formatCount(total)} of your clusters or nodes${inside ? ", named in their cells" : ""}.`;
  return html`${targeted}${elsewhere.length > 0 ? html` In a state not shown here: ${nameList(elsewhere)}` : nothing}`;
}

/** The other rules may select only some of the policy's targets, so it matters which one they were run on. */
function otherRules({ rows, target }: PolicyGrid): TemplateResult | typeof nothing {
  if (!rows.flat().some(({ outcome, overruled }) => overruled || outcome === "void")) return nothing;
  return html`<p class="grid-muted">
    This includes what the other rules do to ${target?.name ?? "a smallest cluster that the policy targets"}.
  </p>`;
}

function legend({ rows }: PolicyGrid): TemplateResult {
  const isVoided = rows.flat().some(({ outcome }) => outcome === "void");
  const outcomes = (Object.keys(OUTCOMES) as GridOutcome[]).filter((outcome) => outcome !== "void" || isVoided);
  const entry = (outcome: GridOutcome) =>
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

  function further({ held: settings }: PolicyGrid): TemplateResult {
    const hold = (condition: string) => (state: string) => {
      held.set(condition, state as ConditionState);
      store.update({});
    };
    const fixed = settings.slice(MAX_PICKERS).map(({ condition, state }) => `${condition}=${state}`);
    return html`<div class="grid-further" role="group" aria-label="Further conditions">
      ${settings.slice(0, MAX_PICKERS).map(({ condition, state }) => picker(condition, STATES, state, hold(condition)))}
      ${fixed.length > 0 ? html`<p>Held fixed: ${nameList(fixed)}</p>` : nothing}
    </div>`;
  }

  function policy(grid: PolicyGrid, names: string[]): TemplateResult {
    const { taints, selector, axes } = grid;
    return html`
      ${names.length > 1 ? picker("Policy", names, grid.name, choosePolicy) : html`<h2>Policy ${grid.name}</h2>`}
      <dl class="grid-facts">
        <dt>Taints</dt><dd>${codes(taints, ", ")}</dd>
        <dt>Targets</dt><dd>${selector.length > 0 ? codes(selector, " and ") : "every cluster"}</dd>
      </dl>
      ${grid.held.length > 0 ? further(grid) : nothing}
      ${
        axes.length === 0
          ? html`<p>It has no addOnConditions and no removeOnConditions, so it never adds or removes a taint.</p>`
          : html`${table(grid)}<p class="grid-muted">${targetSummary(grid)}</p>${otherRules(grid)}${legend(grid)}`
      }`;
  }

  function whole({ names, errors, shown }: Answer, failover: boolean): TemplateResult {
    const faulty = `The input has ${counted(errors, "error")}, so a policy may be missing here.`;
    const off = "The Failover feature gate is off, so no policy runs. This is what it would do with the gate on.";
    const empty = html`<p class="grid-muted">Paste a ClusterTaintPolicy into Policies to see what it does in each state of a cluster.</p>`;
    return html`
      ${errors > 0 ? note(faulty) : nothing}
      ${shown?.kind === SWITCHED_KIND && !failover ? note(off) : nothing}
      ${shown ? policy(shown, names) : empty}`;
  }

  return async (signal) => {
    const { documents, switches } = store.state;
    const chosen = [...held].map(([condition, state]) => ({ condition, state }));
    const answer = await draw(
      { input: toInput(documents), options: optionsOf(store.state), name, held: chosen },
      signal,
    );
    render(whole(answer, switches.failover !== false), panel);
  };
}
