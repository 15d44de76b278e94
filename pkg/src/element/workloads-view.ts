import type { Ref } from "kubetaint";
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { counted } from "../wording/counts.js";
import { baseStyles } from "./base-styles.js";
import { paged } from "./pager.js";
import { pendingPanel } from "./pending.js";
import { placementStyles } from "./placement-explanation.js";
import { qualified } from "./wording.js";
import type { PlacementReasons, PlacementSummary, Workloads, WorkloadTarget } from "./workload-rows.js";
import { evictionTable, placementTable, type TableControls, workloadTableStyles } from "./workload-tables.js";

const PAGE_SIZES = { evictions: 10, placements: 50 };
const FIRST_TARGETS = 6;
const MORE_TARGETS = 100;

/** A workload whose own name matches keeps all its targets. Any other keeps those that match by name or cause. */
function matching(all: Workloads, filter: string): Workloads {
  const wanted = filter.trim().toLowerCase();
  if (wanted === "") return all;
  const has = (text: string): boolean => text.toLowerCase().includes(wanted);
  const named = (workload: Ref): boolean => has(qualified(workload));
  const narrow = ({ allowed, blocked, evictedFrom }: PlacementSummary): PlacementSummary | null => {
    const part = {
      allowed: allowed.filter(has),
      blocked: blocked.map((group) =>
        group.causes.some(has) ? group : { ...group, targets: group.targets.filter(has) },
      ),
      evictedFrom: evictedFrom.map((group) => ({ ...group, targets: group.targets.filter(has) })),
    };
    return part.allowed.length > 0 || part.blocked.some(({ targets }) => targets.length > 0) ? part : null;
  };
  const narrowed = new Map<PlacementSummary, PlacementSummary | null>();
  return {
    evictions: all.evictions.filter(({ workload, target, taint }) => named(workload) || has(target) || has(taint)),
    rows: all.rows.flatMap((row) => {
      if (named(row.workload)) return row;
      if (!narrowed.has(row.placement)) narrowed.set(row.placement, narrow(row.placement));
      const placement = narrowed.get(row.placement);
      return placement ? { ...row, placement, partial: true } : [];
    }),
  };
}

/** Shows evictions and placements that it is given as data, and asks for an explanation by `placement-select`. */
export class WorkloadsView extends LitElement {
  static override styles = [
    baseStyles,
    workloadTableStyles,
    placementStyles,
    css`
      :host { display: block; }
      .title { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 0.75rem; padding: 0.85rem 1rem 0.15rem; }
      .pending { padding: 0.35rem 1rem 0.75rem; border-bottom: 1px solid var(--border); }
      .pages { border-top: 0; background: none; }
      .nothing { padding: 0.35rem 1rem 0.75rem; border-bottom: 1px solid var(--border); color: var(--muted); }
    `,
  ];
  static override properties = {
    workloads: { attribute: false },
    filter: { attribute: false },
    selected: { attribute: false },
    explanation: { attribute: false },
    remedy: { attribute: false },
  };

  declare workloads: Workloads | undefined;
  declare filter: string | undefined;
  declare selected: WorkloadTarget | undefined;
  /** The explanation of `selected`, once it is known. */
  declare explanation: PlacementReasons | undefined;
  /** Applies the remedy, if the host can. */
  declare remedy: TableControls["remedy"];
  #shown: Workloads = { rows: [], evictions: [] };
  #pages = { evictions: 0, placements: 0 };
  readonly #limits = new Map<string, number>();

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("filter")) this.#pages = { evictions: 0, placements: 0 };
    if (this.workloads && (changed.has("filter") || changed.has("workloads"))) {
      this.#shown = matching(this.workloads, this.filter ?? "");
    }
  }

  override render(): TemplateResult {
    const empty = (text: string): TemplateResult => html`<p class="empty">${text}</p>`;
    if (!this.workloads) return empty("Loading…");
    const [pending, { rows, omitted }] = [pendingPanel(this.workloads), this.workloads];
    if (rows.length === 0) {
      if (pending !== nothing) return html`${pending}`;
      return empty("No workload yet. Paste Pods, Deployments, PropagationPolicies or ResourceBindings.");
    }
    if (this.#shown.rows.length + this.#shown.evictions.length === 0)
      return empty("No name or taint matches the filter.");
    const controls = this.#controls();
    const evictions = this.#paged("evictions", this.#shown.evictions);
    const placements = this.#paged("placements", this.#shown.rows);
    const noEviction =
      this.workloads.evictions.length > 0
        ? "None matches the filter."
        : "Nothing that the input shows running is evicted.";
    return html`
      ${pending}
      <div class="title"><h2 id="evictions">Evictions</h2><small>Soonest first</small></div>
      ${evictions.items.length > 0 ? evictionTable(evictions.items, controls) : html`<p class="nothing">${noEviction}</p>`}
      ${evictions.pager}
      <div class="title"><h2 id="placements">Where each may run</h2><small>Pick a cluster or node to see why</small></div>
      ${placements.items.length > 0 ? placementTable(placements.items, controls) : html`<p class="nothing">None matches the filter.</p>`}
      ${placements.pager}
      ${omitted ? html`<p class="nothing">The input is too large to list ${counted(omitted, "more workload")}, which run and are not evicted.</p>` : nothing}
    `;
  }

  override updated(changed: PropertyValues<this>): void {
    // Only a first answer scrolls: a later one comes from an edit, and must not take the editor off the screen.
    if (this.explanation && changed.has("explanation") && !changed.get("explanation") && !changed.has("workloads")) {
      this.renderRoot.querySelector(".why")?.scrollIntoView({ block: "nearest" });
    }
  }

  #paged<Item>(list: WorkloadTarget["list"], all: Item[]): ReturnType<typeof paged<Item>> {
    return paged(all, {
      label: `Pages of ${list}`,
      size: PAGE_SIZES[list],
      page: this.#pages[list],
      turnTo: (page) => {
        this.#pages[list] = page;
        this.requestUpdate();
        this.renderRoot.querySelector(`#${list}`)?.scrollIntoView({ block: "nearest" });
      },
    });
  }

  #controls(): TableControls {
    const limit = (cell: string): number => this.#limits.get(cell) ?? FIRST_TARGETS;
    return {
      selected: this.selected,
      explanation: this.explanation,
      select: (detail) => this.dispatchEvent(new CustomEvent("placement-select", { detail })),
      remedy: this.remedy,
      limit,
      showMore: (cell) => {
        this.#limits.set(cell, limit(cell) + MORE_TARGETS);
        this.requestUpdate();
      },
    };
  }
}
