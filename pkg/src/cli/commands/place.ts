import { type Placement, type Placements, place, type Toleration } from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { formatDelay, formatWorkload } from "../../wording/workloads.js";
import { formatAdvice, formatEvents, formatMessages } from "../print/advice.js";
import { formatEvictions } from "../print/evictions.js";
import type { Paint } from "../print/stream.js";
import { type Cell, formatTable } from "../print/table.js";
import { printable } from "../print/text.js";
import { ALL, Truncator } from "../print/truncate.js";
import { REPORT_FLAGS, report } from "../report.js";
import type { Subcommand } from "../subcommand.js";

const detail = (text: string): Cell[] => [{ text: "" }, { text }];

function leftOut(groups: { targets: string[] }[], how: string): Cell[][] {
  const count = groups.reduce((sum, { targets }) => sum + targets.length, 0);
  return count > 0 ? [detail(`and ${formatCount(count)} more, ${how}`)] : [];
}

function formatToleration({ key, operator, value, effect, tolerationSeconds }: Toleration): string {
  const sign = operator === "Lt" ? "<" : operator === "Gt" ? ">" : "=";
  const taint = `${key ?? "any taint"}${value ? sign + value : ""}${effect ? `:${effect}` : ""}`;
  return tolerationSeconds === undefined ? taint : `${taint} for ${tolerationSeconds}s`;
}

/** False when the input has no cluster, or no node, for these workloads. */
const hasTargets = ({ allowed, blocked }: Placement) => allowed.length + blocked.length > 0;
const isUnplaced = ({ placement, isIdle }: Entry) => hasTargets(placement) && placement.allowed.length === 0 && !isIdle;

function formatEntry({ placement, names, isPending, isIdle }: Entry, truncator: Truncator, paint: Paint): string {
  const { allowed, tolerations, unchecked = [] } = placement;
  const title =
    paint("bold", printable(truncator.names(names))) + (isPending ? `\n  ${paint("yellow", "no node yet")}` : "");
  if (!hasTargets(placement)) return `${title}\n  the input has nothing to place it on\n`;
  if (isIdle) return `${title}\n  needs none of the targets in the input, and none would take it now\n`;
  const [blocked, otherBlocked] = truncator.split(placement.blocked, "rows");
  const [evicted, evictedLater] = truncator.split(placement.evictedFrom, "rows");
  const rows: Cell[][] = [
    allowed.length > 0
      ? [{ text: "can be placed on", style: "green" }, { text: truncator.names(allowed) }]
      : [{ text: "can be placed", style: "red" }, { text: "nowhere" }],
    ...blocked.flatMap(({ targets, reasons }): Cell[][] => [
      [{ text: "cannot be placed on", style: "yellow" }, { text: truncator.names(targets) }],
      ...reasons.map(({ summary }) => detail(`  ${summary}`)),
    ]),
    ...leftOut(otherBlocked, "for other reasons"),
    ...unchecked.map(({ summary }): Cell[] => [{ text: "unchecked", style: "yellow" }, { text: summary }]),
    ...evicted.map(({ targets, afterSeconds }): Cell[] => [
      { text: "if running on", style: "red" },
      { text: `${truncator.names(targets)}: evicted ${formatDelay(afterSeconds)}` },
    ]),
    ...leftOut(evictedLater, "later"),
  ];
  if (evicted.length === 0) rows.push([{ text: "wherever it runs" }, { text: "not evicted by a taint" }]);
  if (evicted.length > 0) {
    // A binding is evicted by the tolerations of its applied placement, and placed by those of its spec.
    const isTimed = placement.evictedFrom.some(({ afterSeconds }) => afterSeconds > 0);
    const none = isTimed ? "nothing when it is placed; its applied placement sets the time" : "nothing";
    const text = truncator.names(tolerations, formatToleration) || none;
    rows.push([
      { text: "tolerates", style: "dim" },
      { text, style: "dim" },
    ]);
  }
  // One width for the labels of every group.
  const aligned = rows.map((row) =>
    row.map((cell, column) => (column ? cell : { ...cell, text: cell.text.padEnd(19) })),
  );
  return `${title}\n${formatTable(aligned, paint, "  ")}`;
}

/** Workloads that share a block of the text. */
interface Entry {
  placement: Placement;
  isPending: boolean;
  /** Nothing allows them, and they need nothing. */
  isIdle: boolean;
  /** An owner stands for all its workloads. */
  names: string[];
  count: number;
}

/** The workloads at some places of a placement, each owner standing for its own. */
function namesOf({ workloads, owners = [] }: Placement, places: Set<number>, listsAll: boolean): string[] {
  const nameAt = (place: number) => (workloads[place] ? formatWorkload(workloads[place]) : "");
  const [byOwner, others] = [new Map<string, string>(), new Set(places)];
  for (const owned of owners) {
    const own = owned.workloads.filter((place) => others.delete(place));
    const kinds = own.map((place) => workloads[place]?.kind.toLowerCase() ?? "");
    const counts = [...new Set(kinds)].map((kind) => counted(kinds.filter((other) => other === kind).length, kind));
    const [name, members] = [formatWorkload(owned.owner), listsAll || own.length === 1 ? own.map(nameAt) : counts];
    if (own.length > 0) byOwner.set(name, `${name} (${members.join(", ")})`);
  }
  return [...byOwner.values(), ...Array.from(others, nameAt).filter((name) => !byOwner.has(name))];
}

function entriesOf(placement: Placement, listsAll: boolean): Entry[] {
  const [pending, idle] = [new Set(placement.pending), new Set(placement.idle)];
  const rest = new Set([...placement.workloads.keys()].filter((place) => !pending.has(place) && !idle.has(place)));
  return [pending, rest, idle]
    .filter((places) => places.size > 0)
    .map((places) => ({
      placement,
      isPending: places === pending,
      isIdle: places === idle,
      names: namesOf(placement, places, listsAll),
      count: places.size,
    }));
}

/** Pods with no node come first, and then what has nowhere to run, so that a shortened list keeps them. */
const urgency = (entry: Entry) => 2 * Number(entry.isPending) + Number(isUnplaced(entry));

const workloadsIn = (entries: Entry[]) => entries.reduce((sum, { count }) => sum + count, 0);

function toText(result: Placements, now: number, listsAll: boolean, truncator: Truncator, paint: Paint): string {
  const { placements, omitted = 0, evictions, messages = [], events = [], advice = [] } = result;
  const entries = placements.flatMap((placement) => entriesOf(placement, listsAll));
  entries.sort((a, b) => urgency(b) - urgency(a));
  const [shown, rest] = truncator.split(entries, "entries");
  const blocks = (wanted: boolean) =>
    shown.filter(({ isPending }) => isPending === wanted).map((entry) => formatEntry(entry, truncator, paint));
  const parts = [
    ...blocks(true),
    ...formatMessages(messages, truncator, paint),
    ...formatEvents(events, truncator, paint),
    ...blocks(false),
  ];
  const unlisted = workloadsIn(rest) + omitted;
  if (unlisted > 0) parts.push(`and ${counted(unlisted, "more workload")}\n`);
  parts.push(...formatAdvice(advice, truncator, paint));
  const hints: string[] = [];
  if (entries.length > 0) {
    const unplaced = workloadsIn(entries.filter(isUnplaced));
    const total = paint("bold", counted(workloadsIn(entries) + omitted, "workload"));
    const summary = `${total}${unplaced > 0 ? `, of which ${formatCount(unplaced)} can be placed nowhere` : ""}.\n`;
    // With no cluster or node, it is unknown what is evicted, and there is nothing to explain.
    const isJudged = placements.some(hasTargets);
    parts.push(summary + (isJudged ? formatEvictions(evictions, now, truncator, paint) : ""));
    if (isJudged) hints.push('For the reasons and a remedy, run "kubetaint explain WORKLOAD".');
  }
  if (messages.length === 0 && entries.some(({ placement, isPending }) => isPending && placement.allowed.length > 0)) {
    hints.push('If a pod that can be placed stays Pending, add the other pods, or its "kubectl describe pod".');
  }
  if (truncator.shortened || omitted > 0) hints.push("Long lists are shortened; --all shows them whole.");
  if (hints.length > 0) parts.push(`${paint("dim", hints.join("\n"))}\n`);
  return parts.join("\n");
}

export const placeCommand: Subcommand = {
  name: "place",
  operands: "[PATH...]",
  summary: "Show where each workload may run, and which are evicted when",
  description: `Show where each workload can and cannot be placed, on the taints that eval gives, and then
the evictions in time order. Pods with no node come first, with what the scheduler said of them,
from their status or from events. For whole apps after an outage, see what-if.`,
  flags: [...REPORT_FLAGS, ALL],
  examples: [
    {
      purpose: "Why is a pod Pending, and what do the nodes' taints evict?",
      line: "kubectl kubetaint place -n shop",
    },
    {
      purpose: "What would a new policy evict from Karmada's clusters?",
      line: "kubectl get clusters,resourcebindings -A -o yaml | kubetaint place - policy.yaml",
    },
  ],
  run(args) {
    const truncator = Truncator.of(args);
    let now = new Date(0);
    return report(
      args,
      {},
      (sources, options, isText) => {
        // The times that are printed and the library's delays must count from one moment.
        now = new Date(options.now ?? Date.now());
        return place(sources, { now, ...options, brief: isText && !args.isOn(ALL) });
      },
      (result, paint) => toText(result, now.getTime(), args.isOn(ALL) ?? false, truncator, paint),
    );
  },
};
