// What the worker tells the panel. Every time is in seconds from the start.

import type { Cause, Options, Ref } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import type { OutageStep } from "../store.js";

export interface Question {
  sources: { file: string; text: string }[];
  options: Options & { now: string };
  steps: readonly OutageStep[];
}

/** Holds from `from` until just before `to`. With no `to`, it lasts past the end. */
export interface Span {
  from: number;
  to?: number;
}

export interface ConditionLane {
  type: "condition";
  name: string;
  spans: (Span & { status: string })[];
}

export interface TaintLane {
  type: "taint";
  name: string;
  effect: string;
  /** One with no `addedBy` was in the input. */
  spans: (Span & { addedBy?: Cause; removedBy?: Cause })[];
}

export interface EvictionLane {
  type: "eviction";
  /** All that fare alike. */
  workloads: Ref[];
  spans: (Span & { due: number; taint: string; outcome?: "done" | "cancelled" | "moved" })[];
}

export type Lane = ConditionLane | TaintLane | EvictionLane;

/** An eviction that is due later than this after the last step stays pending, and does not stretch the axis. */
export const MAX_WAIT = 3600;

/** What happens to one cluster or node. */
export interface History {
  target: Ref;
  lanes: Lane[];
  /** The first update that the Cluster API refused. */
  voided?: { at: number; taint: string; by: Cause };
}

export interface Timeline {
  /** RFC 3339. */
  start: string;
  end: number;
  steps: readonly OutageStep[];
  /** Every cluster and node of the input. */
  targets: Ref[];
  /** Those that their platforms write. */
  conditionTypes: string[];
  histories: History[];
  /** How many more have an eviction under way. */
  leftOut: number;
  bareStatuses: number;
  errors: number;
  /** It plays with failover on, though nothing shows that it is. */
  assumesFailover: boolean;
}

/** Names each target as briefly as it can be told from the others. */
export function namer(targets: readonly Ref[]): (target: Ref) => string {
  const counts = new Map<string, number>();
  for (const { name } of targets) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (target) => ((counts.get(target.name) ?? 0) > 1 ? formatWorkload(target) : target.name);
}
