import { type Placement, type Placements, place, type Toleration } from "kubetaint";
import { counted, formatCount } from "../../wording/counts.js";
import { formatDelay, formatWorkload } from "../../wording/workloads.js";
import type { Command } from "../command.js";
import type { Flag } from "../flag.js";
import { formatEvictions } from "../print/evictions.js";
import type { Paint } from "../print/stream.js";
import { type Cell, formatTable } from "../print/table.js";
import { printable } from "../print/text.js";
import { BRIEF, Truncator, WHOLE } from "../print/truncate.js";
import { REPORT_FLAGS, report } from "../report.js";

const ALL: Flag = { name: "all", help: "Shorten no list" };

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
const isUnplaced = (placement: Placement) => hasTargets(placement) && placement.allowed.length === 0;

function formatPlacement(placement: Placement, truncator: Truncator, paint: Paint): string {
  const { workloads, allowed, tolerations } = placement;
  const title = paint("bold", printable(truncator.names(workloads, formatWorkload)));
  if (!hasTargets(placement)) return `${title}\n  the input has nothing to place it on\n`;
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
    ...evicted.map(({ targets, afterSeconds }): Cell[] => [
      { text: "if running on", style: "red" },
      { text: `${truncator.names(targets)}: evicted ${formatDelay(afterSeconds)}` },
    ]),
    ...leftOut(evictedLater, "later"),
  ];
  if (evicted.length === 0) rows.push([{ text: "wherever it runs" }, { text: "not evicted" }]);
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

/** Those with nowhere to run come first, so that a shortened list keeps them. */
function byUrgency(placements: Placement[]): Placement[] {
  return [...placements].sort((a, b) => Number(isUnplaced(b)) - Number(isUnplaced(a)));
}

const workloadsIn = (placements: Placement[]) => placements.reduce((sum, { workloads }) => sum + workloads.length, 0);

function toText({ placements, evictions }: Placements, now: number, truncator: Truncator, paint: Paint): string {
  if (placements.length === 0) return "";
  const [shown, rest] = truncator.split(byUrgency(placements), "entries");
  const parts = shown.map((placement) => formatPlacement(placement, truncator, paint));
  if (rest.length > 0) parts.push(`and ${counted(workloadsIn(rest), "more workload")}\n`);
  const unplaced = workloadsIn(placements.filter(isUnplaced));
  const total = paint("bold", counted(workloadsIn(placements), "workload"));
  const summary = `${total}${unplaced > 0 ? `, of which ${formatCount(unplaced)} can be placed nowhere` : ""}.\n`;
  parts.push(summary + formatEvictions(evictions, now, truncator, paint));
  const hints = ['For the reasons and a remedy, run "kubetaint explain WORKLOAD --on TARGET".'];
  if (truncator.shortened) hints.push("Long lists are shortened; --all shows them whole.");
  return [...parts, `${paint("dim", hints.join("\n"))}\n`].join("\n");
}

export const placeCommand: Command = {
  name: "place",
  operands: "[PATH...]",
  summary: "Show where each workload may run, and which are evicted when",
  description: `Show where each workload can and cannot be placed, on the taints that eval gives, and then
the evictions in time order. For whole apps, with room and spread counted, see what-if.`,
  flags: [...REPORT_FLAGS, ALL],
  examples: [
    {
      purpose: "Why is a pod Pending, and what do the nodes' taints evict?",
      line: "kubectl get nodes,pods -A -o yaml | kubetaint place",
    },
    {
      purpose: "What would a new policy evict from Karmada's clusters?",
      line: "kubectl get clusters,resourcebindings -A -o yaml | kubetaint place - policy.yaml",
    },
  ],
  run(args) {
    const truncator = new Truncator(args.isOn(ALL) ? WHOLE : BRIEF);
    let now = new Date(0);
    return report(
      args,
      (sources, options) => {
        // The times that are printed and the library's delays must count from one moment.
        now = new Date(options.now ?? Date.now());
        return place(sources, { now, ...options });
      },
      (result, paint) => toText(result, now.getTime(), truncator, paint),
    );
  },
};
