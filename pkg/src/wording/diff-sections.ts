// A diff as titled tables.

import {
  type AppDiffType,
  type ChangeVerdict,
  type Diff,
  type DifferenceType,
  formatTaint,
  type Taint,
} from "kubetaint";
import { type Cell, type JoinNames, phrase, type Row, type Section, type Tone, textCell } from "./sections.js";
import { VERDICT_WORDS } from "./verdict.js";
import { formatWitness } from "./witness.js";
import { formatDelay, formatWorkload } from "./workloads.js";

const taintCell = (taint: Taint): Cell => ({ type: "taint", text: formatTaint(taint) });

const TAINT_CHANGES = [
  ["gained", phrase("gained", "bad")],
  ["lost", phrase("lost", "good")],
  ["leftBehind", phrase("left behind: no policy manages it now", "notable")],
] as const;

const DIFFERENCES: Record<DifferenceType, Cell> = {
  "now-added": phrase("now added", "bad"),
  "no-longer-added": phrase("no longer added", "notable"),
  "now-removed": phrase("now removed", "notable"),
  "no-longer-removed": phrase("no longer removed", "bad"),
  "value-changed": phrase("has another value", "notable"),
};

const APP_CHANGES: Record<AppDiffType, string> = {
  down: "down",
  stranded: "stranded",
  "policy-lost": "no policy",
  "no-longer-survives": "more fragile",
  "no-longer-recovers": "more fragile",
  "blocks-drain": "blocks a drain",
  "spread-dropped": "more fragile",
  "budget-dropped": "no budget",
  deleted: "deleted",
  "policy-changed": "other policy",
  "eviction-changed": "other timing",
  "replicas-changed": "other replicas",
  "now-survives": "less fragile",
  "now-recovers": "less fragile",
  "allows-drain": "allows a drain",
  added: "added",
};

const VERDICTS: Record<ChangeVerdict, Cell> = {
  worse: phrase(VERDICT_WORDS.worse, "bad"),
  "not-compared": phrase(VERDICT_WORDS["not-compared"], "notable"),
  better: phrase(VERDICT_WORDS.better, "good"),
  neutral: phrase(VERDICT_WORDS.neutral),
  same: phrase("same"),
};

function appSection({ apps }: Diff): Section {
  const rows = apps.map(({ app, type, verdict, summary }) => ({
    cells: [textCell(formatWorkload(app)), VERDICTS[verdict], phrase(APP_CHANGES[type]), textCell(summary)],
  }));
  return { title: "Apps", header: ["App", "Verdict", "Change", "Detail"], rows };
}

function uncomparedSection({ uncompared }: Diff): Section {
  const rows = uncompared.map(({ app, summary }) => ({
    cells: [textCell(app ? `${formatWorkload(app)} ${summary}` : summary)],
  }));
  return { title: "Not compared", header: ["What, and why"], rows };
}

function taintSection({ targets }: Diff): Section {
  const mixed = new Set(targets.map(({ kind }) => kind)).size > 1;
  const rows = targets.flatMap((target) => {
    const name = textCell(mixed ? `${target.kind.toLowerCase()}/${target.name}` : target.name);
    return TAINT_CHANGES.flatMap(([field, change]) =>
      target[field].map((taint) => ({ cells: [name, taintCell(taint), change] })),
    );
  });
  return { title: "Taints", header: ["Name", "Taint", "Change"], rows };
}

/** The stranded come first, so that a shortened list keeps them. */
function placementSection({ workloads }: Diff, joinNames: JoinNames): Section {
  const urgent = workloads.toSorted((a, b) => Number(b.stranded) - Number(a.stranded));
  const rows = urgent.flatMap(({ apps, blocked, allowed, evictedFrom, stranded }) => {
    const names = textCell(joinNames(apps.map(formatWorkload)));
    const row = (change: string, tone: Tone, targets: string[]): Row[] =>
      targets.length > 0 ? [{ cells: [names, phrase(change, tone), textCell(joinNames(targets))] }] : [];
    const nowhere = { cells: [names, phrase("stranded: can be placed", "bad"), phrase("nowhere")] };
    return [
      ...(stranded && blocked.length === 0 ? [nowhere] : []),
      ...(stranded ? row("stranded: now blocked from", "bad", blocked) : row("now blocked from", "notable", blocked)),
      ...evictedFrom.flatMap(({ targets, afterSeconds }) =>
        row(`now evicted ${formatDelay(afterSeconds)} if running on`, "bad", targets),
      ),
      ...row("now allowed on", "good", allowed),
    ];
  });
  return { title: "Placement", header: ["App", "Change", "Where"], rows };
}

function evictionSection({ evictions }: Diff): Section {
  const rows = evictions.map(({ workload, target, taint, afterSeconds, stranded }) => ({
    cells: [
      textCell(formatWorkload(workload)),
      textCell(target),
      taintCell(taint),
      phrase(`${formatDelay(afterSeconds)}${stranded ? ", with nowhere else to go" : ""}`, "bad"),
    ],
  }));
  return { title: "Evictions of running workloads", header: ["Workload", "From", "By", "When"], rows };
}

function reprieveSection({ reprieves = [] }: Diff): Section {
  const rows = reprieves.map(({ workload, target, beforeSeconds, afterSeconds }) => ({
    cells: [
      textCell(formatWorkload(workload)),
      textCell(target),
      phrase(formatDelay(beforeSeconds)),
      phrase(afterSeconds === undefined ? "cancelled" : formatDelay(afterSeconds), "good"),
    ],
  }));
  return { title: "Evictions put off or cancelled", header: ["Workload", "From", "Before", "Now"], rows };
}

function differenceSection({ allClusters }: Diff): Section {
  const rows = allClusters.differences.map(({ taint, type, witness }) => ({
    cells: [taintCell(taint), DIFFERENCES[type], textCell(formatWitness(witness))],
    // It becomes a YAML comment, which a line break in a refused taint would end.
    example: { witness, shows: `${formatTaint(taint).replace(/[\s\p{Cc}]+/gu, " ")} ${DIFFERENCES[type].text}` },
  }));
  return { title: "On all possible clusters", header: ["Taint", "Change", "For example, on a cluster with"], rows };
}

function undecidedSection({ allClusters }: Diff): Section {
  const rows = allClusters.undecided.map((taint) => ({ cells: [taintCell(taint)] }));
  return { title: "Not decided within the work limit", header: ["Taint"], rows };
}

/** In the order shown. A section that is added here appears in the text, the Markdown and the playground. */
const SECTIONS: ((diff: Diff, joinNames: JoinNames) => Section)[] = [
  appSection,
  uncomparedSection,
  taintSection,
  placementSection,
  evictionSection,
  reprieveSection,
  differenceSection,
  undecidedSection,
];

/** The sections that have rows, each with all of them. */
export function diffSections(diff: Diff, joinNames: JoinNames): Section[] {
  return SECTIONS.map((build) => build(diff, joinNames)).filter(({ rows }) => rows.length > 0);
}
