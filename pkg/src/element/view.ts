import type { Fleet, Input, Options, Ref } from "kubetaint";
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { counted } from "../wording/counts.js";
import { aloneStyles, targetAlone, workloadAlone } from "./alone.js";
import { arrange } from "./arrange.js";
import { baseStyles } from "./base-styles.js";
import { diagnosticList, diagnosticStyles, type OnAction } from "./diagnostics.js";
import { explanationStyles } from "./explanation.js";
import { flipStyles } from "./flips.js";
import { paged } from "./pager.js";
import { placementStyles } from "./placement-explanation.js";
import { QueryRunner } from "./query-runner.js";
import type { Row } from "./rows.js";
import { isTarget, type TargetActions, tableStyles, taintTable } from "./table.js";
import type { KubetaintView, KubetaintViewEventMap, Offer, Sort, ViewEngine } from "./types.js";
import { qualified, summary, workloadSummary } from "./wording.js";
import type { WorkloadTarget } from "./workload-rows.js";
import { WorkloadsView } from "./workloads-view.js";

const PAGE_SIZE = 100;
const OWN_TABS = ["Taints", "Workloads"];
const SUBJECT = ["input", "options", "fleet", "engine", "only"] as const;

const frameStyles = css`
  .tabs { display: flex; flex-wrap: wrap; gap: 0 1rem; margin-right: auto; }
  .tabs button { padding: 0.2rem 0; border-bottom: 2px solid transparent; color: var(--muted); font-weight: 600; }
  .tabs button:hover { color: var(--text); }
  .tabs [aria-pressed="true"] { border-color: var(--accent); color: var(--text); }
  .totals { min-height: 2.5rem; background: none; }
  .failure { padding: 0.75rem 1rem; }
  slot { display: block; }
  @container (max-width: 36rem) {
    .tabs { gap: 0 0.7rem; font-size: 0.8125rem; }
    .tabs button { font-weight: 500; }
  }
`;

const empty = (text: string): TemplateResult => html`<p class="empty">${text}</p>`;

export class View extends LitElement implements KubetaintView {
  static override styles = [
    baseStyles,
    frameStyles,
    tableStyles,
    explanationStyles,
    flipStyles,
    diagnosticStyles,
    placementStyles,
    aloneStyles,
  ];
  static override properties = {
    input: { attribute: false },
    options: { attribute: false },
    fleet: { attribute: false },
    engine: { attribute: false },
    only: {
      attribute: false,
      hasChanged: (now: unknown, before: unknown) => JSON.stringify(now) !== JSON.stringify(before),
    },
    selected: { attribute: false },
    tabs: { attribute: false },
    tab: {},
    filter: {},
    sort: {},
    editable: { type: Boolean },
    offers: { attribute: false },
    whyNotEditable: { attribute: false },
  };

  declare input: Input | undefined;
  declare options: Options | undefined;
  declare fleet: Fleet | undefined;
  declare engine: ViewEngine | undefined;
  declare only: Ref | null;
  declare selected: Ref | null;
  declare tabs: readonly string[];
  declare tab: string;
  declare filter: string;
  declare sort: Sort;
  declare editable: boolean;
  declare offers: readonly Offer[];
  declare whyNotEditable: KubetaintView["whyNotEditable"];

  readonly #queries = new QueryRunner(this, {
    changed: () => this.requestUpdate(),
    failed: (error) => this.#emit("kubetaint-failure", error),
    answered: () => {
      const { alone, rows = alone?.target ? [alone.target.row] : [], diagnostics = [] } = this.#queries;
      this.#emit("kubetaint-results", { targets: rows.map(({ kind, name }) => ({ kind, name })), diagnostics });
    },
  });
  #arranged: { from?: Row[] | undefined; rows: Row[] } = { rows: [] };
  #page = 0;
  /** The selected row is yet to be brought into sight. */
  #seeking = false;

  constructor() {
    super();
    Object.assign(this, {
      only: null,
      selected: null,
      tabs: [],
      offers: [],
      tab: "Taints",
      filter: "",
      sort: "",
      editable: false,
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!customElements.get("kubetaint-workloads")) customElements.define("kubetaint-workloads", WorkloadsView);
    this.setAttribute("aria-busy", "true");
    if (this.hasUpdated) this.#queries.restart();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#queries.stop();
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const queries = this.#queries;
    if (this.isConnected && (!this.hasUpdated || SUBJECT.some((name) => changed.has(name)))) queries.restart();
    if (changed.has("only")) queries.alone = undefined;
    if (changed.has("selected") || changed.has("editable")) queries.explainSelected();
    if (changed.has("selected")) this.#seeking = Boolean(this.selected);
    const rearranged = changed.has("filter") || changed.has("sort");
    if (rearranged) this.#page = 0;
    if (rearranged || queries.rows !== this.#arranged.from) {
      // React, and a removed attribute, leave these null or undefined.
      this.#arranged = { from: queries.rows, rows: arrange(queries.rows ?? [], this.filter ?? "", this.sort ?? "") };
    }
    const sought =
      this.#seeking || this.#focusedFlip() ? this.#arranged.rows.findIndex((row) => isTarget(row, this.selected)) : -1;
    if (sought >= 0) this.#page = Math.floor(sought / PAGE_SIZE);
  }

  /** Taints come and go above a flipped condition, which must stay under the pointer and keep the focus. */
  override update(changed: PropertyValues<this>): void {
    const flip = this.#focusedFlip();
    const top = flip?.getBoundingClientRect().top ?? 0;
    super.update(changed);
    if (!flip?.isConnected) return;
    flip.focus({ preventScroll: true });
    const drift = (): number => flip.getBoundingClientRect().top - top;
    flip.closest(".rows")?.scrollBy(0, drift());
    if (Math.abs(drift()) >= 1 && top > 0 && top < innerHeight) window.scrollBy(0, drift());
  }

  override updated(): void {
    const { busy } = this.#queries;
    this.setAttribute("aria-busy", String(busy));
    if (!this.#seeking || busy) return;
    this.#seeking = false;
    for (const part of [".why", ".open"]) this.renderRoot.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }

  #focusedFlip(): HTMLElement | undefined {
    const focused = this.shadowRoot?.activeElement;
    return focused?.matches(".flips *") ? (focused as HTMLElement) : undefined;
  }

  override render(): TemplateResult {
    const { diagnostics, failure } = this.#queries;
    const act: OnAction = (action, diagnostic) => this.#emit(`kubetaint-${action}`, diagnostic);
    const faults = diagnosticList(diagnostics, this.editable ? act : undefined);
    const alert =
      failure && html`<p class="failure error" role="alert">kubetaint could not run: ${failure.message}</p>`;
    if (this.only)
      return (
        alert ?? html`<div class="rows alone">${this.#alone(this.only)}</div>${diagnostics?.length ? faults : nothing}`
      );
    const errors = diagnostics?.filter(({ severity }) => severity === "error").length ?? 0;
    const tabs = [...OWN_TABS, ...(this.tabs ?? [])];
    const open = tabs.includes(this.tab) ? this.tab : "Taints";
    return html`
      <div class="bar">
        <div class="tabs" role="group" aria-label="Result">
          ${tabs.map((tab) => html`<button aria-pressed=${tab === open} @click=${() => this.#show(tab)}>${tab}</button>`)}
        </div>
        ${errors > 0 ? html`<b class="error">${counted(errors, "error")}</b>` : nothing}
      </div>
      ${alert ?? nothing}
      ${OWN_TABS.includes(open) ? (failure ? nothing : this.#ownTab(open)) : html`<slot class="rows" name=${open}></slot>`}
      ${failure ? nothing : faults}
    `;
  }

  #alone(only: Ref): TemplateResult {
    const { alone } = this.#queries;
    if (alone?.target) return targetAlone(alone.target.row, alone.target.reasons, this.#targetActions());
    if (alone?.workload) return workloadAlone(alone.workload, this.#remedy());
    return empty(alone ? `The input has no ${only.kind} named ${qualified(only)}.` : "Loading…");
  }

  #targetActions(): TargetActions {
    const [isOffered, { rehearsal, outcome }] = [this.offers?.includes("what-if"), this.#queries];
    return {
      flip: this.editable ? (flip) => this.#emit("kubetaint-flip", flip) : undefined,
      rehearse: (asked) =>
        isOffered
          ? this.#emit(asked.type === "down" ? "kubetaint-what-if" : "kubetaint-drain", asked.target)
          : this.#queries.rehearse(asked),
      isOffered,
      rehearsal,
      outcome,
    };
  }

  #ownTab(tab: string): TemplateResult {
    const { rows = [], workloads } = this.#queries;
    return html`<div class="bar totals">
        <p role="status">${tab === "Taints" ? summary(rows) : workloads && workloadSummary(workloads)}</p>
        <input type="search" aria-label="Filter by name or taint" placeholder="Filter by name or taint" .value=${live(this.filter ?? "")} @input=${this.#onFilter} />
      </div>
      ${tab === "Taints" ? this.#taints() : this.#workloads()}`;
  }

  #taints(): TemplateResult {
    const { items, pager } = paged(this.#arranged.rows, {
      label: "Pages",
      size: PAGE_SIZE,
      page: this.#page,
      turnTo: (page) => this.#turnTo(page),
    });
    return html`<div class="rows">${this.#table(items)}</div>${pager}`;
  }

  #workloads(): TemplateResult {
    const queries = this.#queries;
    return html`<kubetaint-workloads
      class="rows"
      .workloads=${queries.workloads}
      .filter=${this.filter}
      .selected=${queries.workloadTarget}
      .explanation=${queries.placementReasons}
      .remedy=${this.#remedy()}
      @placement-select=${({ detail }: CustomEvent<WorkloadTarget | null>) => queries.explainPlacement(detail ?? undefined)}
    ></kubetaint-workloads>`;
  }

  #remedy(): ((pair: WorkloadTarget) => void) | undefined {
    if (!this.offers?.includes("remedy")) return undefined;
    return ({ workload, target }) => this.#emit("kubetaint-remedy", { workload, target });
  }

  #table(page: Row[]): TemplateResult {
    const { rows, reasons } = this.#queries;
    if (!rows) return empty("Loading…");
    if (rows.length === 0) return empty("No cluster or node to show yet.");
    if (page.length === 0) return empty("No name or taint matches the filter.");
    return taintTable(page, {
      selected: this.selected,
      explanation: reasons,
      select: (target) => {
        this.selected = target;
        this.#emit("kubetaint-select", target);
      },
      sort: this.sort,
      sortBy: (sort) => {
        this.sort = sort;
      },
      ...this.#targetActions(),
    });
  }

  #show(tab: string): void {
    this.tab = tab;
    this.#emit("kubetaint-tab", tab);
  }

  #onFilter(event: Event): void {
    this.filter = (event.target as HTMLInputElement).value;
    this.renderRoot.querySelector(".rows")?.scrollTo(0, 0);
  }

  #turnTo(page: number): void {
    this.#page = page;
    this.#seeking = false;
    this.requestUpdate();
    this.renderRoot.querySelector(".rows")?.scrollTo(0, 0);
    // Where the view grows with its rows, it is the document that scrolls.
    this.renderRoot.querySelector(".bar")?.scrollIntoView({ block: "nearest" });
  }

  #emit<Name extends keyof KubetaintViewEventMap>(name: Name, detail: KubetaintViewEventMap[Name]["detail"]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }
}
