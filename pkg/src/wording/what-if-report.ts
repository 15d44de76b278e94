// The answer of `whatIf` or `whatIfEach` as tables and sentences.

import type { AppOutcome, DrainedNode, Outage, OutcomeReason, WhatIf, WhatIfEach } from "kubetaint";
import { counted, formatCount } from "./counts.js";
import { drainSection, drainVerdict, formatDrainCommand, isDrained, isStuck } from "./drain-report.js";
import {
  formatDarkTime,
  formatEvictionTime,
  formatMove,
  formatOutcome,
  formatServing,
  groupUnchecked,
  INEXACT_MARK,
  isIdle,
  isInexact,
  labelOf,
  mainReason,
  rankOf,
  SEVERITIES,
  SEVERITY_TONES,
  type Severity,
  severityOf,
  toneOf,
  UNCHECKED_MARK,
} from "./outcomes.js";
import { type Treatment, treatmentsOf } from "./remedies.js";
import { type Cell, type JoinNames, phrase, type Section, textCell } from "./sections.js";
import { formatWorkload } from "./workloads.js";

/** A section may have no rows. */
export interface WhatIfReport {
  /** For `whatIfEach`, a row for each outage that touches an app. */
  outages?: Section;
  /** For a drain, how far it gets. For `whatIfEach`, the nodes that cannot be drained. */
  drain?: Section;
  /** The command that a drain rehearses. */
  command?: string;
  /** Worst first. */
  apps: Section;
  /** Where pods are left Pending for want of room. */
  headroom: Section;
  unchecked: Section;
  /** Empty unless remedies were asked for. */
  treatments: Treatment[];
  /** Sentences that hold no users' text. */
  verdict: string[];
}

export interface Detail {
  joinNames: JoinNames;
  /** Unaffected apps too, and every reason. */
  isWhole: boolean;
}

const NO_APPS = "No app was checked, so this is no all-clear.";
const NONE = phrase("-");
const PLURALS: Record<string, string> = { moves: "move", "goes with its node": "go with their nodes" };
const HARMS = SEVERITIES.slice(0, SEVERITIES.indexOf("moves"));

/** A drain evicts at once, so what counts is how low an app falls, and how often its pods are moved. */
const appHeader = (isDrain: boolean) => [
  ...["Outcome", "App", "Serving", "Dark", "From → to"],
  ...(isDrain ? ["Lowest", "Evictions"] : ["Evicted"]),
  "Why",
];

function appCells(app: AppOutcome, isDrain: boolean, { joinNames, isWhole }: Detail): Cell[] {
  const move = formatMove(app, joinNames);
  const evictions = isDrain ? [app.lowest.serving, app.evicted].map(formatCount) : [formatEvictionTime(app) || "-"];
  const why = isWhole ? app.reasons.map(({ summary }) => summary).join("; ") : mainReason(app);
  return [
    phrase(formatOutcome(app), toneOf(app)),
    textCell(formatWorkload(app.app)),
    phrase(formatServing(app)),
    phrase(formatDarkTime(app) || "-"),
    move ? textCell(move) : NONE,
    ...evictions.map((text) => phrase(text)),
    why ? textCell(why) : NONE,
  ];
}

/** Leaves out the column of that name if it has nothing to say. */
function without(name: string, section: Section): Section {
  const column = section.header.indexOf(name);
  if (section.rows.some(({ cells }) => cells[column]?.text !== NONE.text)) return section;
  const rows = section.rows.map(({ cells }) => ({ cells: cells.toSpliced(column, 1) }));
  return { ...section, header: section.header.toSpliced(column, 1), rows };
}

function uncheckedSection(apps: AppOutcome[], { joinNames, isWhole }: Detail): Section {
  const rows = groupUnchecked(apps, !isWhole).map(({ summary, apps }) => ({
    cells: [textCell(joinNames(apps)), textCell(summary)],
  }));
  return { title: `${UNCHECKED_MARK} Not checked, and could change the outcome`, header: ["Apps", "What"], rows };
}

function inexactNote(apps: AppOutcome[], nodes: DrainedNode[]): string[] {
  const note = `${INEXACT_MARK} marks the worst that was found for each app: scores, room or a tie can choose otherwise.`;
  return apps.some(isInexact) || nodes.some(({ exact }) => !exact) ? [note] : [];
}

/** Such as `3 move (2 not fully checked)`. */
function tally(apps: AppOutcome[], label: string): string {
  const open = apps.filter(({ unchecked }) => unchecked.length > 0).length;
  const which = open === apps.length ? "" : `${formatCount(open)} `;
  return `${formatCount(apps.length)} ${label}${open > 0 ? ` (${which}not fully checked)` : ""}`;
}

export function appVerdict(apps: AppOutcome[]): string {
  if (apps.length === 0) return NO_APPS;
  const groups = new Map<string, AppOutcome[]>();
  for (const app of apps.toSorted((a, b) => rankOf(a) - rankOf(b) || Number(isIdle(a)) - Number(isIdle(b)))) {
    const own = groups.get(labelOf(app)) ?? [];
    groups.set(labelOf(app), own);
    own.push(app);
  }
  const parts = [...groups].map(([label, own]) => tally(own, (own.length > 1 && PLURALS[label]) || label));
  return `${counted(apps.length, "app")}: ${parts.join(", ")}.`;
}

export function reportOf({ apps, drain, drainCommand, headroom }: WhatIf, detail: Detail): WhatIfReport {
  const isDrain = drain !== undefined;
  const listed = apps.filter((app) => detail.isWhole || severityOf(app) !== "unaffected" || isIdle(app));
  const rows = listed
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .map((app) => ({ cells: appCells(app, isDrain, detail) }));
  return {
    ...(drain && { drain: without("What stays", drainSection("Nodes", drain, detail.joinNames)) }),
    ...(drainCommand && { command: formatDrainCommand(drainCommand, detail.joinNames) }),
    apps: without("Dark", { title: "Apps", header: appHeader(isDrain), rows }),
    headroom: {
      title: "Headroom",
      header: ["What is lacking"],
      rows: headroom ? [{ cells: [textCell(headroom.summary)] }] : [],
    },
    unchecked: uncheckedSection(apps, detail),
    treatments: treatmentsOf(
      apps.map((app) => ({ app })),
      detail.isWhole,
    ),
    verdict: [...inexactNote(listed, drain ?? []), ...(drain ? [drainVerdict(drain)] : []), appVerdict(apps)],
  };
}

const areDrains = (outages: Outage[]) => outages.some(({ drain }) => drain);
const causeHeader = (outages: Outage[]) => (areDrains(outages) ? "Drain of" : "Loss of");

function outageSection(outages: Outage[], { isWhole }: Detail): Section {
  const count = (severity: Severity, total: number, note = "") =>
    total > 0 ? phrase(formatCount(total) + note, SEVERITY_TONES[severity]) : NONE;
  const rows = outages
    .filter(({ apps, moved }) => isWhole || apps.length + moved > 0)
    .map(({ name, apps, moved, movedUnchecked }) => {
      const suffering = (harm: Severity) => count(harm, apps.filter((app) => severityOf(app) === harm).length);
      const open = movedUnchecked > 0 ? ` (${formatCount(movedUnchecked)} not fully checked)` : "";
      const counts = [...HARMS.map(suffering), count("moves", moved, open)];
      return { cells: [textCell(name), ...counts] };
    });
  const header = [causeHeader(outages), "Down", "Interrupted", "At risk", "Reduced", "Unsettled", "Move"];
  return without("At risk", { title: areDrains(outages) ? "Drains" : "Outages", header, rows });
}

/** The outage that takes most nodes to mend comes first. */
function headroomSection(outages: Outage[]): Section {
  const size = ({ headroom }: Outage) =>
    headroom?.nodes.reduce((sum, { count }) => sum + count, headroom.oversized) ?? 0;
  const rows = outages
    .toSorted((a, b) => size(b) - size(a))
    .flatMap(({ name, headroom }) => (headroom ? [{ cells: [textCell(name), textCell(headroom.summary)] }] : []));
  return { title: "Headroom", header: [causeHeader(outages), "What is lacking"], rows };
}

function headroomVerdict({ outages, roomChecked }: WhatIfEach): string[] {
  const short = outages.filter(({ headroom }) => headroom).length;
  if (short > 0)
    return [`The cluster lacks the room to lose ${formatCount(short)} of these ${formatCount(outages.length)}.`];
  if (!roomChecked || outages.length === 0) return [];
  const staysPut = ({ type }: OutcomeReason) => type === "terminating" || type === "not-evicted";
  const isTried = ({ drain = [], apps }: Outage) =>
    drain.every(isDrained) && !apps.some(({ reasons }) => reasons.some(staysPut));
  return outages.every(isTried)
    ? ["The cluster has the room to lose any one of these."]
    : ["Some pods are not replaced, so whether the cluster has the room for them was not tried."];
}

export function outageVerdict({ outages, sufferingAlready, apps, notRunning }: WhatIfEach): string[] {
  if (apps === 0 || outages.length === 0) return [NO_APPS];
  const [noun, finished] = [
    areDrains(outages) ? "drain" : "outage",
    outages.filter((own) => own.drain?.every(isDrained) ?? true),
  ];
  const worst = finished.map((outage) => HARMS.find((harm) => outage.apps.some((app) => severityOf(app) === harm)));
  const count = (...harms: (Severity | undefined)[]) => worst.filter((own) => harms.includes(own)).length;
  const counts: [number, string, string][] = [
    [outages.length - finished.length, "does not surely finish", "do not surely finish"],
    [count("down"), "takes an app down", "take an app down"],
    [count("interrupted"), "interrupts an app", "interrupt an app"],
    [count("at risk"), "puts an app at risk", "put an app at risk"],
    [count("reduced", "unsettled"), "leaves an app reduced or unsettled", "leave an app reduced or unsettled"],
    [
      count(undefined),
      sufferingAlready.length > 0 ? "does no more harm" : "harms no app",
      sufferingAlready.length > 0 ? "do no more harm" : "harm no app",
    ],
  ];
  const parts = counts.filter(([count]) => count > 0).map((words) => counted(...words));
  const sentences = [`${counted(outages.length, noun)}, tried on ${counted(apps, "app")}: ${parts.join(", ")}.`];
  const alike = outages.reduce((sum, own) => sum + (own.alike?.length ?? 0), 0);
  if (alike > 0) sentences.push(`They stand for ${counted(alike, "more node")} that no app can tell from those.`);
  if (sufferingAlready.length > 0) {
    sentences.push(`${counted(sufferingAlready.length, "app suffers", "apps suffer")} with no ${noun} at all.`);
  }
  if (notRunning > 0) sentences.push(`${counted(notRunning, "app is", "apps are")} not running to begin with.`);
  if (outages.some(({ movedUnchecked }) => movedUnchecked > 0)) {
    sentences.push(`Some apps move only as far as was checked. Ask about one ${noun} to see what was not.`);
  }
  return sentences;
}

export function reportOfEach(result: WhatIfEach, detail: Detail): WhatIfReport {
  const all = [
    ...result.sufferingAlready.map((app) => ({ loss: phrase("(nothing)"), app })),
    ...result.outages.flatMap(({ name, apps }) => apps.map((app) => ({ loss: textCell(name), app }))),
  ].sort((a, b) => rankOf(a.app) - rankOf(b.app));
  const suffering = all.filter(({ app }) => severityOf(app) !== "unaffected");
  const apps = suffering.map(({ app }) => app);
  // The worst row of each app that does not surely survive, or suffers already, is shown however many there are.
  const [named, already] = [new Set<string>(), new Set(result.sufferingAlready)];
  const isFirst = (name: string) => named.size < named.add(name).size;
  const kept = new Set(
    suffering.filter(({ app }) => (!app.survives || already.has(app)) && isFirst(formatWorkload(app.app))),
  );
  const ordered = detail.isWhole ? suffering : [...kept, ...suffering.filter((row) => !kept.has(row))];
  const [isDrain, stuck] = [
    areDrains(result.outages),
    result.outages.flatMap(({ drain = [] }) => drain.filter(isStuck)),
  ];
  const rows = ordered.map(({ loss, app }) => ({ cells: [loss, ...appCells(app, isDrain, detail)] }));
  const header = [causeHeader(result.outages), ...appHeader(isDrain)];
  return {
    drain: drainSection("Nodes that cannot be drained", stuck, detail.joinNames),
    outages: outageSection(result.outages, detail),
    apps: without("Dark", { title: "Apps that suffer", header, rows, kept: kept.size }),
    headroom: headroomSection(result.outages),
    unchecked: uncheckedSection(apps, detail),
    treatments: treatmentsOf(
      all.map(({ loss, app }) => ({ app, outage: loss.text })),
      detail.isWhole,
    ),
    verdict: [...inexactNote(apps, stuck), ...headroomVerdict(result), ...outageVerdict(result)],
  };
}
