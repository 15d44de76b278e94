import {
  type Eviction,
  formatTaint,
  type Placement,
  type PlacementExplanation,
  type Placements,
  type Reason,
  type Ref,
  type WorkloadExplanation,
} from "kubetaint";
import { abridged, counted } from "../wording/counts.js";

/** Where a workload may run. Workloads that place alike share one, also across a `postMessage`. */
export interface PlacementSummary {
  allowed: string[];
  /** Each cause is a taint as kubectl prints it, or the field of a selector. */
  blocked: { targets: string[]; causes: string[] }[];
  evictedFrom: Placement["evictedFrom"];
}

export interface WorkloadRow {
  workload: Ref;
  placement: PlacementSummary;
  /** A filter has left out some targets, so an empty list does not mean that there is none. */
  partial?: boolean;
}

export type EvictionRow = Omit<Eviction, "taint"> & { taint: string };

/** Placements, ready to show on a thread that has not loaded the wasm. */
export interface Workloads extends Pick<Placements, "messages" | "events" | "omitted"> {
  /** Pods with no node that are placed alike, with what holds for them and why. */
  pending?: { pods: Ref[]; verdict: string; reasons: string[] }[];
  rows: WorkloadRow[];
  /** Soonest first. */
  evictions: EvictionRow[];
}

/** A workload and a target, and the list in which the user picked them. */
export interface WorkloadTarget {
  workload: Ref;
  target: string;
  list: "evictions" | "placements";
}

/** An explanation, ready to show likewise. */
export type PlacementReasons = Omit<PlacementExplanation, "taints"> & {
  taints: { text: string; summary: string }[];
  uneditable?: string | undefined;
};

export type WorkloadReasons = Pick<WorkloadExplanation, "summary" | "messages" | "advice"> & {
  workload: Ref;
  groups: { targets: string[]; explanation: PlacementReasons }[];
};

function causeOf(reason: Reason): string {
  if (reason.type === "taint") return formatTaint(reason.taint);
  if (reason.type === "room") return `free ${reason.resource}`;
  return reason.type === "selector" ? reason.field : reason.type;
}

const MOST_REASONS = 6;

function pendingOf({ workloads, pending = [], allowed, blocked }: Placement): NonNullable<Workloads["pending"]> {
  const reasons = blocked.flatMap((own) => own.reasons.map(({ summary }) => `${abridged(own.targets)}: ${summary}`));
  const verdict =
    allowed.length > 0
      ? `fits on ${abridged(allowed)} now, so the cause is not in the input`
      : blocked.length > 0
        ? "fits on no node"
        : "has no node in the input to be tried on";
  const rest =
    reasons.length > MOST_REASONS ? [`and ${counted(reasons.length - MOST_REASONS, "more reason")} below`] : [];
  const shown = allowed.length > 0 ? [] : [...reasons.slice(0, MOST_REASONS), ...rest];
  return pending.length > 0
    ? [{ pods: pending.flatMap((place) => workloads[place] ?? []), verdict, reasons: shown }]
    : [];
}

export function toWorkloads({ placements, evictions, messages, events, omitted }: Placements): Workloads {
  return {
    messages,
    events,
    omitted,
    pending: placements.flatMap(pendingOf),
    rows: placements.flatMap(({ workloads, allowed, blocked, evictedFrom }) => {
      const causes = blocked.map(({ targets, reasons }) => ({ targets, causes: [...new Set(reasons.map(causeOf))] }));
      const placement = { allowed, blocked: causes, evictedFrom };
      return workloads.map((workload) => ({ workload, placement }));
    }),
    evictions: evictions.map((eviction) => ({ ...eviction, taint: formatTaint(eviction.taint) })),
  };
}

export function toPlacementReasons(explanation: PlacementExplanation): PlacementReasons {
  const taints = explanation.taints.map(({ taint, summary }) => ({ text: formatTaint(taint), summary }));
  return { ...explanation, taints };
}

export function toWorkloadReasons({
  workload,
  summary,
  groups,
  messages,
  advice,
}: WorkloadExplanation): WorkloadReasons | undefined {
  const printed = groups.map(({ targets, explanation }) => ({ targets, explanation: toPlacementReasons(explanation) }));
  return workload && { workload, summary, groups: printed, messages, advice };
}
