// <kubetaint-outcomes>: a result of `whatIf`. It draws in the light DOM, so that a page's own search and styles reach it.

import type { AppOutcome, DrainedNode, WhatIf } from "kubetaint";
import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { abridged, formatCount } from "../wording/counts.js";
import { drainSection, drainVerdict } from "../wording/drain-report.js";
import { formatDarkTime, formatServing, isInexact, labelOf, rankOf, toneOf } from "../wording/outcomes.js";
import { formatRemedy } from "../wording/remedies.js";
import { appVerdict } from "../wording/what-if-report.js";
import { formatDelay, formatWorkload } from "../wording/workloads.js";
import { chartStyles, servingChart } from "./serving-chart.js";
import type { KubetaintOutcomes } from "./types.js";
import { prose } from "./wording.js";

const FIRST_APPS = 12;
const MORE_APPS = 200;

const styles = css`
  kubetaint-outcomes {
    --kt-muted: var(--kubetaint-muted, color-mix(in srgb, currentColor 68%, transparent));
    --kt-border: var(--kubetaint-border, color-mix(in srgb, currentColor 14%, transparent));
    display: block; container-type: inline-size; font-size: 0.8125rem; overflow-wrap: anywhere;
    & :is(p, ul) { margin: 0; padding: 0; list-style: none; }
    & > * + * { margin-top: 0.5rem; }
    & b { font-weight: 600; }
    & :is(small, .why) { color: var(--kt-muted); font-size: 0.75rem; }
    & .unchecked { font-size: 0.75rem; }
    & [data-tone="bad"] { color: var(--kubetaint-error, light-dark(#b8232f, #ff939a)); }
    & :is([data-tone="notable"], .unchecked) { color: var(--kubetaint-warning, light-dark(#8a5a00, #ecc465)); }
    & [data-tone="good"] { color: light-dark(#1d7a48, #6fcf97); }
    & li {
      display: grid; grid-template-columns: 6rem minmax(0, 1fr); align-items: baseline; gap: 0.6rem;
      padding: 0.4rem 0; border-bottom: 1px solid var(--kt-border);
    }
    & .outcome { padding: 0 0.2rem; border: 1px solid; border-radius: 1rem; font-size: 0.75rem; text-align: center; }
    & .remedy { margin-top: 0.3rem; }
    & button {
      min-height: 1.5rem; padding: 0 0.55rem; border: 1px solid var(--kt-border); border-radius: 5px; background: none;
      color: var(--kubetaint-accent, light-dark(#2f55c8, #8fadff)); font: inherit; cursor: pointer;
    }
  }
  @container (max-width: 26rem) {
    kubetaint-outcomes li { grid-template-columns: minmax(0, 1fr); gap: 0.2rem; }
    kubetaint-outcomes .outcome { justify-self: start; padding: 0 0.5rem; }
  }
  ${chartStyles}
`;

const badge = (text: string, tone: string | undefined) =>
  html`<b class="outcome" data-tone=${tone ?? nothing}>${text}</b>`;

function drainPart(nodes: DrainedNode[]): TemplateResult {
  const entries = drainSection("", nodes, abridged).rows.map(({ cells: [names, status, why] }) => {
    const tone = status?.type === "phrase" ? status.tone : undefined;
    return html`<li>${badge(status?.text ?? "", tone)}<div>
      <p><b>${names?.text}</b></p>${why?.type === "text" ? html`<p class="why">${prose(why.text)}.</p>` : nothing}
    </div></li>`;
  });
  return html`<ul aria-label="Drain">${entries}</ul>`;
}

function facts(app: AppOutcome): string {
  const [dark, { afterSeconds, from }] = [formatDarkTime(app), app];
  const eviction =
    afterSeconds === undefined ? from.length > 0 && "never evicted" : `evicted ${formatDelay(afterSeconds)}`;
  return [`serving ${formatServing(app)}`, dark && `dark ${dark}`, eviction].filter(Boolean).join(" · ");
}

export class Outcomes extends LitElement implements KubetaintOutcomes {
  static override properties = { result: { attribute: false }, brief: { type: Boolean }, action: { attribute: false } };

  declare result: WhatIf | undefined;
  declare brief: boolean;
  declare action: KubetaintOutcomes["action"];
  #shown = FIRST_APPS;

  override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const [root, { styleSheet }] = [this.getRootNode() as Document | ShadowRoot, styles];
    if (styleSheet && !root.adoptedStyleSheets.includes(styleSheet))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, styleSheet];
  }

  override render(): unknown {
    if (!this.result) return nothing;
    const { apps, drain, headroom } = this.result;
    const shown = apps.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, this.#shown);
    const longest = Math.max(1, ...shown.map(({ lowest }) => lowest.seconds ?? 0));
    const rest = apps.length - shown.length;
    const toggle = (): void => {
      this.#shown = rest > 0 ? this.#shown + MORE_APPS : FIRST_APPS;
      this.requestUpdate();
    };
    return html`${this.brief ? nothing : html`<p role="status"><b>${drain && drainVerdict(drain)} ${appVerdict(apps)}</b></p>`}
      ${drain ? drainPart(drain) : nothing}
      ${apps.length > 0 ? html`<ul aria-label="Apps">${shown.map((app) => this.#entry(app, longest))}</ul>` : nothing}
      ${apps.length > FIRST_APPS ? html`<button @click=${toggle}>${rest > 0 ? `and ${formatCount(rest)} more` : "show fewer"}</button>` : nothing}
      ${headroom ? html`<p><b>Headroom:</b> ${prose(headroom.summary)}.</p>` : nothing}`;
  }

  #entry(app: AppOutcome, longest: number): TemplateResult {
    const { from, to, reasons, unchecked, obstacle } = app;
    const hasMoved = app.outcome !== "unaffected" && from.length + to.length > 0;
    return html`<li>
      ${badge(labelOf(app), toneOf(app))}
      <div>
        <p><b>${formatWorkload(app.app)}</b> <small>${facts(app)}</small></p>
        ${servingChart(app, longest)}
        ${hasMoved ? html`<p>${abridged(from)} → ${to.length > 0 ? abridged(to) : "nowhere"}</p>` : nothing}
        ${reasons.length > 0 ? html`<p class="why">It ${prose(reasons.map(({ summary }) => summary).join("; it "))}.</p>` : nothing}
        ${isInexact(app) ? html`<p class="why">This is the worst that was found: scores, room or a tie can choose otherwise.</p>` : nothing}
        ${unchecked.map(({ summary }) => html`<p class="unchecked">Not checked: ${prose(summary)}.</p>`)}
        ${app.remedies?.map((remedy) => html`<p class="remedy">${prose(formatRemedy(remedy, app))} ${this.#button(app, remedy)}</p>`)}
        ${obstacle ? html`<p class="why">${app.remedies?.length ? "To do better" : "No change was seen to help"}: ${prose(obstacle)}.</p>` : nothing}
      </div>
    </li>`;
  }

  #button(...offer: Parameters<NonNullable<KubetaintOutcomes["action"]>>): unknown {
    const action = this.action?.(...offer);
    if (typeof action !== "function") return action ? html`<small>${prose(action)}</small>` : nothing;
    return html`<button aria-label="Apply to ${offer[0].app.name}: ${offer[1].summary}" @click=${action}>Apply</button>`;
  }
}
