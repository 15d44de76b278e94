// A diff as titled tables and a verdict, which the text and the Markdown both show.

import { type Diff, type DifferenceType, type Equivalence, formatTaint, type Taint } from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { summaryOf } from "../../wording/verdict.js";
import { formatWitness } from "../../wording/witness.js";
import { formatDelay, formatWorkload } from "../../wording/workloads.js";
import type { Abridger } from "../print/abridge.js";
import type { Style } from "../print/stream.js";
import type { Cell } from "../print/table.js";

/** Only a cell made by `phrase` is free of users' text. */
export type Entry = Cell & { isPhrase?: true };

export interface Section {
  title: string;
  header: string[];
  rows: Entry[][];
}

const phrase = (text: string, style: Style): Entry => ({ text, style, isPhrase: true });

const DIFFERENCES: Record<DifferenceType, Entry> = {
  "now-added": phrase("now added", "red"),
  "no-longer-added": phrase("no longer added", "yellow"),
  "now-removed": phrase("now removed", "yellow"),
  "no-longer-removed": phrase("no longer removed", "red"),
  "value-changed": phrase("has another value", "yellow"),
};

function taintSection({ targets }: Diff): Section {
  const mixed = new Set(targets.map(({ kind }) => kind)).size > 1;
  const rows = targets.flatMap(({ kind, name, gained, lost, leftBehind }) => {
    const text = mixed ? `${kind.toLowerCase()}/${name}` : name;
    const row = (change: Entry) => (taint: Taint) => [{ text }, { text: formatTaint(taint) }, change];
    return [
      ...gained.map(row(phrase("gained", "red"))),
      ...lost.map(row(phrase("lost", "green"))),
      ...leftBehind.map(row(phrase("left behind: no policy manages it now", "yellow"))),
    ];
  });
  return { title: "Taints", header: ["Name", "Taint", "Change"], rows };
}

/** The stranded come first, so that a shortened list keeps them. */
function workloadSection({ workloads }: Diff, abridger: Abridger): Section {
  const urgent = [...workloads].sort((a, b) => Number(b.stranded) - Number(a.stranded));
  const rows = urgent.flatMap(({ workloads, blocked, allowed, evictedFrom, stranded }) => {
    const text = abridger.names(workloads, formatWorkload);
    const row = (change: Entry, targets: string[]) =>
      targets.length > 0 ? [[{ text }, change, { text: abridger.names(targets) }]] : [];
    return [
      ...row(stranded ? phrase("stranded: now blocked from", "red") : phrase("now blocked from", "yellow"), blocked),
      ...evictedFrom.flatMap(({ targets, afterSeconds }) =>
        row(phrase(`now evicted ${formatDelay(afterSeconds)} if running on`, "red"), targets),
      ),
      ...row(phrase("now allowed on", "green"), allowed),
    ];
  });
  return { title: "Placement", header: ["Workload", "Change", "Where"], rows };
}

function evictionSection({ evictions }: Diff): Section {
  const rows = evictions.map(({ workload, target, taint, afterSeconds, stranded }) => [
    { text: formatWorkload(workload) },
    { text: target },
    { text: formatTaint(taint) },
    phrase(`${formatDelay(afterSeconds)}${stranded ? ", with nowhere else to go" : ""}`, "red"),
  ]);
  return { title: "Evictions of running workloads", header: ["Workload", "From", "By", "When"], rows };
}

function equivalenceSections({ differences, undecided }: Equivalence): Section[] {
  return [
    {
      title: "On all possible clusters",
      header: ["Taint", "Change", "For example, on a cluster with"],
      rows: differences.map(({ taint, type, witness }) => [
        { text: formatTaint(taint) },
        DIFFERENCES[type],
        { text: formatWitness(witness) },
      ]),
    },
    {
      title: "Not decided within the work limit",
      header: ["Taint"],
      rows: undecided.map((taint) => [{ text: formatTaint(taint) }]),
    },
  ];
}

export function sectionsOf(diff: Diff, abridger: Abridger): Section[] {
  return [
    taintSection(diff),
    workloadSection(diff, abridger),
    evictionSection(diff),
    ...equivalenceSections(diff.allClusters),
  ].filter(({ rows }) => rows.length > 0);
}

/** Sentences that hold no users' text. */
export function verdictOf(diff: Diff): string[] {
  const errors = diff.diagnostics.filter(({ severity }) => severity === "error").length;
  const caveat = errors > 0 ? [`The input has ${counted(errors, "error")}, so this may not be the whole change.`] : [];
  return [...summaryOf(diff), ...caveat];
}

export const formatLeftOut = (rows: unknown[]): string => `and ${formatCount(rows.length)} more`;
