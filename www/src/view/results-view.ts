import type { Diagnostic, Ref } from "kubetaint";
import { html, LitElement, nothing, type TemplateResult } from "lit";
import { baseStyles } from "./base-styles.js";
import { diagnosticList, diagnosticStyles } from "./diagnostics.js";
import { explanationStyles } from "./explanation.js";
import type { Reasons, Results, Row } from "./rows.js";
import { tableStyles, taintTable } from "./table.js";
import { count, numeral, summary } from "./wording.js";

/** Paging bounds the cost of a redraw, and keeps a real table for screen readers. */
const PAGE_SIZE = 100;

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
  static override styles = [baseStyles, tableStyles, explanationStyles, diagnosticStyles];
  static override properties = {
    results: { attribute: false },
    selected: { attribute: false },
    explanation: { attribute: false },
    filter: { state: true },
    page: { state: true },
  };

  declare results: Results | undefined;
  declare selected: Ref | undefined;
  /** The explanation of `selected`, once it is known. */
  declare explanation: Reasons | undefined;
  declare private filter: string;
  declare private page: number;

  constructor() {
    super();
    this.filter = "";
    this.page = 0;
  }

  override render(): TemplateResult {
    const { rows = [], diagnostics = [] } = this.results ?? {};
    const errors = diagnostics.filter(({ severity }) => severity === "error").length;
    const shown = matching(rows, this.filter);
    const lastPage = Math.max(0, Math.ceil(shown.length / PAGE_SIZE) - 1);
    const page = Math.min(this.page, lastPage);
    return html`
      <div class="bar">
        <h2 id="title">Result</h2>
        <p role="status">${summary(rows)}</p>
        ${errors > 0 ? html`<b class="error">${count(errors, "error")}</b>` : nothing}
        <input type="search" aria-label="Filter by name or taint" placeholder="Filter by name or taint" @input=${this.#onFilter} />
      </div>
      <div class="rows">${this.#table(shown.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE))}</div>
      ${lastPage > 0 ? this.#pager(page, lastPage, shown.length) : nothing}
      ${diagnosticList(diagnostics, {
        reveal: (diagnostic) => this.#emit("diagnostic-reveal", diagnostic),
        fix: (diagnostic) => this.#emit("diagnostic-fix", diagnostic),
      })}
    `;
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

  #pager(page: number, lastPage: number, total: number): TemplateResult {
    // A disabled button would drop the keyboard's focus at either end.
    const turn = (label: string, to: number): TemplateResult => {
      const possible = to >= 0 && to <= lastPage;
      return html`<button class="action" aria-disabled=${!possible} @click=${() => possible && this.#turnTo(to)}>${label}</button>`;
    };
    const last = Math.min(total, (page + 1) * PAGE_SIZE);
    return html`<nav class="bar pages" aria-label="Pages">
      <p role="status">${numeral(page * PAGE_SIZE + 1)}–${numeral(last)} of ${numeral(total)}</p>
      ${turn("Previous", page - 1)} ${turn("Next", page + 1)}
    </nav>`;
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
