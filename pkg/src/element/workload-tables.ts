import type { Ref } from "kubetaint";
import { css, html, nothing, type TemplateResult } from "lit";
import { formatCount } from "../wording/counts.js";
import { formatDelay } from "../wording/workloads.js";
import { placementPanel } from "./placement-explanation.js";
import { breakable } from "./table.js";
import { qualified } from "./wording.js";
import type { EvictionRow, PlacementReasons, WorkloadRow, WorkloadTarget } from "./workload-rows.js";

export interface TableControls {
  selected: WorkloadTarget | undefined;
  explanation: PlacementReasons | undefined;
  select: (workloadTarget: WorkloadTarget | null) => void;
  remedy: ((pair: WorkloadTarget) => void) | undefined;
  /** How many targets the cell of that key lists. */
  limit: (cell: string) => number;
  showMore: (cell: string) => void;
}

const key = (workload: Ref): string => `${workload.kind} ${qualified(workload)}`;

function isOpen({ workload, target, list }: WorkloadTarget, { selected }: TableControls): boolean {
  return selected?.list === list && selected.target === target && key(selected.workload) === key(workload);
}

function targetButton(workloadTarget: WorkloadTarget, controls: TableControls): TemplateResult {
  const open = isOpen(workloadTarget, controls);
  return html`<button class="pick" title="Explain" aria-expanded=${open} @click=${() => controls.select(open ? null : workloadTarget)}>${workloadTarget.target}</button>`;
}

function heading(workload: Ref): TemplateResult {
  return html`<th scope="row"><b>${qualified(workload)}</b> <small>${workload.kind}</small></th>`;
}

function entry(cells: TemplateResult, open: boolean, { selected, explanation, remedy }: TableControls): TemplateResult {
  return html`<tr class=${open ? "entry open" : "entry"}>${cells}</tr>
    ${open && selected ? html`<tr class="why"><td colspan="4">${placementPanel(selected, explanation, remedy)}</td></tr>` : nothing}`;
}

function table(titleId: string, columns: string[], rows: TemplateResult[]): TemplateResult {
  return html`<table aria-labelledby=${titleId}>
    <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

function fateOf({ stranded, evictedEverywhere }: EvictionRow): TemplateResult {
  if (stranded) return html`<b class="error">Stranded</b> <small>nowhere else allows it</small>`;
  if (evictedEverywhere) return html`<b class="error">Evicted again</b> <small>wherever it is allowed</small>`;
  return html`<span class="none">Allowed elsewhere</span>`;
}

export function evictionTable(evictions: EvictionRow[], controls: TableControls): TemplateResult {
  const rows = evictions.map((eviction) => {
    const { workload, target, taint, afterSeconds } = eviction;
    const workloadTarget: WorkloadTarget = { workload, target, list: "evictions" };
    const cells = html`${heading(workload)}
      <td data-label="When">${formatDelay(afterSeconds)}</td>
      <td data-label="From">${targetButton(workloadTarget, controls)} <small><code>${breakable(taint)}</code></small></td>
      <td data-label="Then">${fateOf(eviction)}</td>`;
    return entry(cells, isOpen(workloadTarget, controls), controls);
  });
  return table("evictions", ["Workload", "When", "From", "Then"], rows);
}

const COLUMNS = {
  allowed: "Can be placed on",
  blocked: "Cannot be placed on",
  evictedFrom: "Evicted if running on",
} as const;

interface Group {
  targets: string[];
  causes?: string[];
  afterSeconds?: number;
}

function targetCell(
  { workload, partial }: WorkloadRow,
  list: keyof typeof COLUMNS,
  groups: Group[],
  controls: TableControls,
): TemplateResult {
  const cell = `${list} ${key(workload)}`;
  const limit = controls.limit(cell);
  const listed: TemplateResult[] = [];
  let total = 0;
  for (const { targets, causes = [], afterSeconds } of groups) {
    const shown = targets.slice(0, Math.max(0, limit - total));
    total += targets.length;
    if (shown.length === 0) continue;
    listed.push(html`<div class="group">
      ${shown.map((target) => html`${targetButton({ workload, target, list: "placements" }, controls)} `)}
      ${causes.map((cause) => html`<small><code>${breakable(cause)}</code></small>`)}
      ${afterSeconds === undefined ? nothing : html`<small>${formatDelay(afterSeconds)}</small>`}
    </div>`);
  }
  const none =
    list === "allowed" && !partial
      ? html`<b class="error">Nowhere</b>`
      : html`<span class="none">${partial ? "No match" : "None"}</span>`;
  return html`<td data-label=${COLUMNS[list]}>
    ${total === 0 ? none : listed}
    ${total > limit ? html`<button class="more" @click=${() => controls.showMore(cell)}>${formatCount(total - limit)} more</button>` : nothing}
  </td>`;
}

export function placementTable(workloads: WorkloadRow[], controls: TableControls): TemplateResult {
  const { selected } = controls;
  const rows = workloads.map((row) => {
    const { workload } = row;
    const { allowed, blocked, evictedFrom } = row.placement;
    const cells = html`${heading(workload)}
      ${targetCell(row, "allowed", [{ targets: allowed }], controls)}
      ${targetCell(row, "blocked", blocked, controls)}
      ${targetCell(row, "evictedFrom", evictedFrom, controls)}`;
    // An edit may move the target to another column, where its explanation stays open, or remove it.
    const open =
      selected?.list === "placements" &&
      key(selected.workload) === key(workload) &&
      [{ targets: allowed }, ...blocked].some(({ targets }) => targets.includes(selected.target));
    return entry(cells, open, controls);
  });
  return table("placements", ["Workload", ...Object.values(COLUMNS)], rows);
}

export const workloadTableStyles = css`
  thead th:nth-child(1) { width: 22%; }
  thead th:nth-child(3) { width: 35%; }
  .why { scroll-margin-top: 2rem; }
  .entry th { font-weight: normal; }
  .entry small { display: block; }
  .entry small code { font-size: 0.6875rem; }
  .group + .group { margin-top: 0.4rem; }
  .pick {
    min-height: 1.5rem; margin-bottom: 0.2rem; padding: 0 0.45rem; border: 1px solid var(--border); border-radius: 5px;
    background: var(--background); color: var(--accent); font-size: 0.8125rem; scroll-margin-top: 3rem;
  }
  .pick:hover { border-color: var(--accent); }
  .pick[aria-expanded="true"] { border-color: var(--accent); background: var(--accent); color: var(--background); }
  .more { min-height: 1.5rem; color: var(--accent); font-size: 0.75rem; text-decoration: underline; }

  @container (max-width: 36rem) {
    .entry { padding-block: 0.6rem; border-bottom: 1px solid var(--border); }
    .entry.open { border-bottom-color: transparent; }
    .entry > * { padding: 0 1rem; border: 0; }
    .entry th small { display: inline; margin-left: 0.25rem; }
    .entry td { position: relative; margin-top: 0.35rem; padding-left: 9.5rem; }
    .entry td::before {
      content: attr(data-label) / ""; position: absolute; top: 0.15rem; left: 1rem; color: var(--muted); font-size: 0.75rem;
    }
  }
`;
