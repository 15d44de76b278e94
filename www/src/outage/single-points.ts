// Each target, zone or region down in turn.

import type { AppOutcome, Outage, Targets, WhatIfEach } from "kubetaint";
import { formatWorkload, labelOf, outageVerdict, toneOf } from "kubetaint/wording";
import { html, nothing, type TemplateResult } from "lit";
import { inPart, prose } from "../more.js";

export type Domain = "target" | "zone" | "region";

const FIRST_OUTAGES = 10;
const FIRST_APPS = 3;

/** `pick` makes one of them the incident. */
export function singlePoints(result: WhatIfEach, by: Domain, pick: (targets: Targets) => void): TemplateResult {
  const app = (own: AppOutcome) =>
    html`<span><b class="outcome" data-style=${toneOf(own) ?? nothing}>${labelOf(own)}</b> ${formatWorkload(own.app)}</span> `;
  const entry = ({ name, apps }: Outage) => html`<li>
    <button class="button" title="Rehearse it" @click=${() => pick(by === "target" ? { names: [name] } : { selector: `${by}=${name}` })}>${name}</button>
    <p>${inPart(apps, FIRST_APPS, (shown, more) => html`${shown.map(app)}${more}`)}</p>
  </li>`;
  const harmful = result.outages.filter(({ apps }) => apps.length > 0);
  const list = (shown: Outage[], more: unknown) => html`<ul class="outage-points">${shown.map(entry)}</ul>${more}`;
  const gaps = result.diagnostics.filter(({ code }) => code === "limit-exceeded" || code === "not-found");
  return html`<p>${outageVerdict(result).join(" ")}</p>
    ${gaps.map(({ message }) => html`<p class="unchecked">${prose(message)}</p>`)}
    ${harmful.length > 0 ? inPart(harmful, FIRST_OUTAGES, list) : nothing}`;
}
