// The form that says where an incident happens, and what it is.

import type { ConditionState, Incident, Replace, Targets } from "kubetaint";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { inPart } from "../more.js";
import type { Choices } from "./outage.worker.js";

const FIRST_NAMES = 12;
const FIRST_DOMAINS = 6;
const STATUSES: ConditionState[] = ["True", "False", "Unknown", "absent"];

const TYPES: Record<Incident["type"], string> = {
  down: "go down",
  taint: "get a taint",
  cordon: "are cordoned",
  drain: "are drained",
  condition: "report a condition",
};

const REPLACING = { "": "no fresh nodes", before: "upgrade: a fresh node first", after: "upgrade: a fresh node after" };

type Change = (incident: Incident) => void;

const textOf = ({ target }: Event): string => (target as HTMLInputElement).value.trim();

/** The box goes back to `shown`, which is what its binding holds. A live binding would wipe typing at each redraw. */
const onEntry = (shown: string, take: (text: string) => void) => (event: Event) => {
  const text = textOf(event);
  (event.target as HTMLInputElement).value = shown;
  take(text);
};

const chip = (label: string, isOn: boolean, toggle: () => void): TemplateResult =>
  html`<button class="button chip" aria-pressed=${isOn} @click=${toggle}>${label}</button>`;

function where(incident: Incident, choices: Choices, change: Change, lead: string): TemplateResult {
  const { names = [], selector = "" } = incident.targets;
  const pick = (targets: Targets) => change({ ...incident, targets });
  const select = (wanted: string, kept = names) => pick({ names: kept, ...(wanted && { selector: wanted }) });
  const name = (own: string) =>
    chip(own, names.includes(own), () =>
      select(selector, names.includes(own) ? names.filter((other) => other !== own) : [...names, own]),
    );
  const domain = (own: string) => chip(own, own === selector, () => (own === selector ? select("") : select(own, [])));
  const typed = choices.domains.includes(selector) ? "" : selector;
  function onText(text: string): void {
    const words = text.split(/[\s,]+/);
    if (words.every((word) => choices.names.includes(word))) select("", [...new Set([...names, ...words])]);
    else select(text, text ? [] : names);
  }
  // One that is picked is always in sight.
  const nameChips = (shown: string[], more: unknown) => html`${[...new Set([...shown, ...names])].map(name)} ${more}`;
  return html`<div class="outage-row" role="group" aria-label="Where">
    <b>${lead}</b>
    ${inPart(choices.names, FIRST_NAMES, nameChips)}
    ${inPart(choices.domains, FIRST_DOMAINS, (shown, more) => html`${shown.map(domain)} ${more}`)}
    <input aria-label="A name or a label" placeholder="name or label" spellcheck="false" autocomplete="off"
      .value=${typed} @change=${onEntry(typed, onText)} />
  </div>`;
}

function details(incident: Incident, { conditions }: Choices, change: Change): unknown {
  if (incident.type === "taint") {
    const specs = incident.specs.join(" ");
    return html`<input class="wide" aria-label="Taint" spellcheck="false" .value=${specs}
      @change=${onEntry(specs, (text) => change({ ...incident, specs: text.split(/\s+/).filter(Boolean) }))} />`;
  }
  if (incident.type === "drain") {
    const { together = 1, replace = "", force = false } = incident;
    const onReplace = (event: Event) => change({ ...incident, replace: (textOf(event) || undefined) as Replace });
    return html`<label><input class="narrow" type="number" min="1" .value=${String(together)}
        @change=${onEntry(String(together), (text) => change({ ...incident, together: Math.max(1, Number.parseInt(text, 10) || 1) }))} /> at a time</label>
      <select aria-label="Fresh nodes" @change=${onReplace}>
        ${Object.entries(REPLACING).map(([own, words]) => html`<option value=${own} .selected=${live(own === replace)}>${words}</option>`)}
      </select>
      ${chip("--force", force, () => change({ ...incident, force: !force }))}`;
  }
  if (incident.type !== "condition") return nothing;
  const onType = (text: string) => change({ ...incident, condition: text || incident.condition });
  return html`<input aria-label="Condition" list="outage-conditions" spellcheck="false" .value=${incident.condition}
      @change=${onEntry(incident.condition, onType)} />
    <datalist id="outage-conditions">${conditions.map((type) => html`<option value=${type}></option>`)}</datalist>
    <select aria-label="Status" @change=${(event: Event) => change({ ...incident, status: textOf(event) as ConditionState })}>
      ${STATUSES.map((status) => html`<option .selected=${live(status === incident.status)}>${status}</option>`)}
    </select>`;
}

export function questionForm(
  incident: Incident,
  choices: Choices,
  change: Change,
  lead: string,
  end: unknown,
): TemplateResult {
  const { targets } = incident;
  const fresh: Record<Incident["type"], Incident> = {
    down: { type: "down", targets },
    taint: { type: "taint", targets, specs: [choices.taint] },
    cordon: { type: "cordon", targets },
    drain: { type: "drain", targets },
    condition: { type: "condition", targets, condition: choices.conditions[0] ?? "", status: "False" },
  };
  const types = Object.values(fresh)
    .filter(({ type }) => type !== "drain" || choices.hasNodes)
    .map((own) => chip(TYPES[own.type], own.type === incident.type, () => own.type !== incident.type && change(own)));
  return html`${where(incident, choices, change, lead)}
    <div class="outage-row" role="group" aria-label="What happens"><b>these</b>${types}${details(incident, choices, change)}${end}</div>`;
}
