// A diff as the titled tables that `kubetaint diff` prints.

import { type Diff, type DifferenceType, formatTaint, type Taint } from "kubetaint";
import { abridged } from "../../../pkg/src/wording/counts.js";
import { formatWitness } from "../../../pkg/src/wording/witness.js";
import { formatDelay, formatWorkload } from "../../../pkg/src/wording/workloads.js";

const MAX_ROWS = 100;

export interface Cell {
  text: string;
  style?: "code" | "bad" | "notable" | "good";
}

export interface Row {
  cells: Cell[];
  example?: { witness: object; shows: string };
}

export interface Section {
  title: string;
  header: string[];
  rows: Row[];
  leftOut: number;
}

const DIFFERENCES: Record<DifferenceType, Cell> = {
  "now-added": { text: "now added", style: "bad" },
  "no-longer-added": { text: "no longer added", style: "notable" },
  "now-removed": { text: "now removed", style: "notable" },
  "no-longer-removed": { text: "no longer removed", style: "bad" },
  "value-changed": { text: "has another value", style: "notable" },
};

const TAINT_CHANGES = [
  ["gained", { text: "gained", style: "bad" }],
  ["lost", { text: "lost", style: "good" }],
  ["leftBehind", { text: "left behind: no policy manages it now", style: "notable" }],
] as const;

const taintCell = (taint: Taint): Cell => ({ text: formatTaint(taint), style: "code" });

function section<Item>(title: string, header: string[], items: Item[], toRow: (item: Item) => Row): Section {
  return { title, header, rows: items.slice(0, MAX_ROWS).map(toRow), leftOut: Math.max(0, items.length - MAX_ROWS) };
}

function taintSection({ targets }: Diff): Section {
  const mixed = new Set(targets.map(({ kind }) => kind)).size > 1;
  const changes = targets.flatMap((target) =>
    TAINT_CHANGES.flatMap(([field, change]) => target[field].map((taint) => ({ target, taint, change }))),
  );
  return section("Taints", ["Name", "Taint", "Change"], changes, ({ target: { kind, name }, taint, change }) => ({
    cells: [{ text: mixed ? `${kind.toLowerCase()}/${name}` : name }, taintCell(taint), change],
  }));
}

/** The stranded come first, so that a shortened list keeps them. */
function workloadSection({ workloads }: Diff): Section {
  const urgent = workloads.toSorted((a, b) => Number(b.stranded) - Number(a.stranded));
  const rows = urgent.flatMap(({ workloads, blocked, allowed, evictedFrom, stranded }) => {
    const who = { text: abridged(workloads.map(formatWorkload)) };
    const row = (text: string, style: Cell["style"], targets: string[]): Cell[][] =>
      targets.length > 0 ? [[who, { text, style }, { text: abridged(targets) }]] : [];
    return [
      ...(stranded ? row("stranded: now blocked from", "bad", blocked) : row("now blocked from", "notable", blocked)),
      ...evictedFrom.flatMap(({ targets, afterSeconds }) =>
        row(`now evicted ${formatDelay(afterSeconds)} if running on`, "bad", targets),
      ),
      ...row("now allowed on", "good", allowed),
    ];
  });
  return section("Placement", ["Workload", "Change", "Where"], rows, (cells) => ({ cells }));
}

function evictionSection({ evictions }: Diff): Section {
  return section("Evictions of running workloads", ["Workload", "From", "By", "When"], evictions, (eviction) => ({
    cells: [
      { text: formatWorkload(eviction.workload) },
      { text: eviction.target },
      taintCell(eviction.taint),
      {
        text: formatDelay(eviction.afterSeconds) + (eviction.stranded ? ", with nowhere else to go" : ""),
        style: "bad",
      },
    ],
  }));
}

function equivalenceSections({ allClusters: { differences, undecided } }: Diff): Section[] {
  const header = ["Taint", "Change", "For example, on a cluster with"];
  return [
    section("On all possible clusters", header, differences, ({ taint, type, witness }) => ({
      cells: [taintCell(taint), DIFFERENCES[type], { text: formatWitness(witness) }],
      // It becomes a YAML comment, which a line break in a refused taint would end.
      example: { witness, shows: `${formatTaint(taint).replace(/[\s\p{Cc}]+/gu, " ")} ${DIFFERENCES[type].text}` },
    })),
    section("Not decided within the work limit", ["Taint"], undecided, (taint) => ({ cells: [taintCell(taint)] })),
  ];
}

export function sectionsOf(diff: Diff): Section[] {
  const sections = [taintSection(diff), workloadSection(diff), evictionSection(diff), ...equivalenceSections(diff)];
  return sections.filter(({ rows }) => rows.length > 0);
}
