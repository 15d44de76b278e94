import type { Diagnostic, Ref } from "kubetaint";
import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { baseStyles } from "./base-styles.js";
import { diagnosticList, diagnosticStyles } from "./diagnostics.js";
import { explanationStyles } from "./explanation.js";
import { paged } from "./pager.js";
import type { Reasons, Results, Row } from "./rows.js";
import { tableStyles, taintTable } from "./table.js";
import { count, summary, workloadSummary } from "./wording.js";
import type { Pair, PlacementReasons } from "./workload-rows.js";

const PAGE_SIZE = 100;
const TABS = ["Taints", "Workloads"] as const;
type Tab = (typeof TABS)[number];

const tabStyles = css`
  .tabs { display: flex; gap: 1rem; margin-right: 0.25rem; }
  .tabs button { padding: 0.2rem 0; border-bottom: 2px solid transparent; color: var(--muted); font-weight: 600; }
  .tabs button:hover { color: var(--text); }
  .tabs [aria-pressed="true"] { border-color: var(--accent); color: var(--text); }
`;

interface Details {
  /** `null` closes the explanation. */
  "target-select": Ref | null;
  "diagnostic-reveal": Diagnostic;
  "diagnostic-fix": Diagnostic;
}

type ViewEvents = { [Name in keyof Details]: CustomEvent<Details[Name]> };

declare global {
  interface HTMLElementEventMap extends ViewEvents {}
}

function matching(rows: Row[], filter: string): Row[] {
  const wanted = filter.trim().toLowerCase();
  const has = (text: string): boolean => text.toLowerCase().includes(wanted);
  return rows.filter(({ name, taints }) => has(name) || taints.some(({ text }) => has(text)));
}

/** Shows results that it is given as data, and tells by events what the user asks for. */
export class ResultsView extends LitElement {
  static override styles = [baseStyles, tabStyles, tableStyles, explanationStyles, diagnosticStyles];
  static override properties = {
    results: { attribute: false },
    selected: { attribute: false },
    explanation: { attribute: false },
    pair: { attribute: false },
    pairExplanation: { attribute: false },
    tab: { state: true },
    filter: { state: true },
    page: { state: true },
  };

  declare results: Results | undefined;
  declare selected: Ref | undefined;
  /** The explanation of `selected`, once it is known. */
  declare explanation: Reasons | undefined;
  declare pair: Pair | undefined;
  /** The explanation of `pair`, once it is known. */
  declare pairExplanation: PlacementReasons | undefined;
  declare private tab: Tab;
  declare private filter: string;
  declare private page: number;

  constructor() {
    super();
    this.tab = "Taints";
    this.filter = "";
    this.page = 0;
  }

  override render(): TemplateResult {
    const { rows = [], diagnostics = [], workloads } = this.results ?? {};
    const errors = diagnostics.filter(({ severity }) => severity === "error").length;
    const taints = this.tab === "Taints";
    return html`
      <div class="bar">
        <div class="tabs" role="group" aria-label="Result">
          ${TABS.map((tab) => html`<button aria-pressed=${tab === this.tab} @click=${() => this.#show(tab)}>${tab}</button>`)}
        </div>
        <p role="status">${taints ? summary(rows) : workloads && workloadSummary(workloads)}</p>
        ${errors > 0 ? html`<b class="error">${count(errors, "error")}</b>` : nothing}
        <input type="search" aria-label="Filter by name or taint" placeholder="Filter by name or taint" @input=${this.#onFilter} />
      </div>
      ${taints ? this.#taints(rows) : this.#workloads()}
      ${diagnosticList(diagnostics, {
        reveal: (diagnostic) => this.#emit("diagnostic-reveal", diagnostic),
        fix: (diagnostic) => this.#emit("diagnostic-fix", diagnostic),
      })}
    `;
  }

  #taints(rows: Row[]): TemplateResult {
    const { items, pager } = paged(matching(rows, this.filter), {
      label: "Pages",
      size: PAGE_SIZE,
      page: this.page,
      turnTo: (page) => this.#turnTo(page),
    });
    return html`<div class="rows">${this.#table(items)}</div>${pager}`;
  }

  #workloads(): TemplateResult {
    return html`<kubetaint-workloads
      class="rows"
      .workloads=${this.results?.workloads}
      .filter=${this.filter}
      .selected=${this.pair}
      .explanation=${this.pairExplanation}
    ></kubetaint-workloads>`;
  }

  #show(tab: Tab): void {
    this.tab = tab;
  }

  #table(rows: Row[]): TemplateResult {
    const empty = (text: string): TemplateResult => html`<p class="empty">${text}</p>`;
    if (!this.results) return empty("Loading…");
    if (this.results.rows.length === 0) return empty("No cluster or node to show yet.");
    if (rows.length === 0) return empty("No name or taint matches the filter.");
    return taintTable(rows, {
      selected: this.selected,
      explanation: this.explanation,
      select: (target) => this.#emit("target-select", target),
    });
  }

  #onFilter(event: Event): void {
    this.filter = (event.target as HTMLInputElement).value;
    this.#turnTo(0);
  }

  #turnTo(page: number): void {
    this.page = page;
    this.renderRoot.querySelector(".rows")?.scrollTo(0, 0);
    // Where the view grows with its rows, it is the document that scrolls.
    this.renderRoot.querySelector(".bar")?.scrollIntoView({ block: "nearest" });
  }

  #emit<Name extends keyof Details>(name: Name, detail: Details[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }
}
