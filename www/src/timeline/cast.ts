// The objects of the input, as a fleet admits them and before any controller has run.

import { evaluate, Fleet, type FleetObject, type Options, type Ref } from "kubetaint";
import { formatWorkload, refOf } from "../../../pkg/src/wording/workloads.js";
import type { Question } from "./model.js";

const DEFAULT_START = "2026-01-01T00:00:00Z";

/** No real object bears this time, so it tells what the fleet stamped from what the user wrote. */
const STAMP = "1970-01-01T00:00:01Z";

/** Written last. Each change after it is a controller's. */
const END_MARK = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "end-of-input", namespace: "kubetaint-timeline" },
  spec: {},
};

export interface Cast {
  start: string;
  /** By label. */
  targets: Map<string, FleetObject>;
  policies: FleetObject[];
  /** The workloads that run on each target, by its label. */
  residents: Map<string, FleetObject[]>;
  /** The labels of the targets that are evicting something already. */
  evicting: Set<string>;
  bareStatuses: number;
  errors: number;
}

/** A condition may have no status. */
export const spell = (status: unknown): string => String(status ?? "");

export function conditionsOf(object: FleetObject | undefined) {
  const conditions = object?.status?.conditions;
  return Array.isArray(conditions) ? conditions.filter((condition) => condition?.type) : [];
}

export function statusOf(object: FleetObject | undefined, type: string): string {
  const condition = conditionsOf(object).find((other) => other.type === type);
  return condition ? spell(condition.status) : "absent";
}

function unstamp(object: FleetObject): FleetObject {
  const { metadata, spec } = object;
  if (metadata.creationTimestamp === STAMP) delete metadata.creationTimestamp;
  for (const taint of spec?.taints ?? []) if (taint?.timeAdded === STAMP) delete taint.timeAdded;
  delete metadata.resourceVersion;
  delete metadata.uid;
  return object;
}

/** The newest time in the input, so that no taint comes from the future, and a policy with no age is the youngest. */
function startOf(objects: FleetObject[]): string {
  const times = objects.flatMap((object) => [
    Date.parse(object.metadata.creationTimestamp ?? "") + 1000,
    ...(object.spec?.taints ?? []).map((taint) => Date.parse(taint?.timeAdded ?? "")),
    ...conditionsOf(object).map(({ lastTransitionTime }) => Date.parse(String(lastTransitionTime))),
  ]);
  const newest = times.filter(Number.isFinite).reduce((latest, time) => Math.max(latest, time), 0);
  if (newest === 0) return DEFAULT_START;
  return new Date(Math.ceil(newest / 1000) * 1000).toISOString().replace(".000", "");
}

function homesOf({ kind, spec }: FleetObject): Ref[] {
  if (kind === "Pod") return spec?.nodeName ? [{ kind: "Node", name: String(spec.nodeName) }] : [];
  if (!kind.endsWith("ResourceBinding") || !Array.isArray(spec?.clusters)) return [];
  return spec.clusters.map((cluster) => ({ kind: "Cluster", name: String(cluster?.name) }));
}

export function readCast(sources: Question["sources"], options: Options): Cast {
  const written = new Map<string, FleetObject>();
  const evicting = new Set<string>();
  const fleet = new Fleet({ ...options, now: STAMP });
  const stop = fleet.watch(({ object }) => {
    if (object.metadata.namespace === END_MARK.metadata.namespace) stop();
    else written.set(formatWorkload(refOf(object)), unstamp(object));
  });
  fleet.subscribe(({ type, target }) => type.startsWith("eviction-") && evicting.add(formatWorkload(target)));
  let refusals: string[];
  try {
    refusals = fleet.apply([...sources, END_MARK]).flatMap(({ severity, code }) => (severity === "error" ? code : []));
  } finally {
    fleet.dispose();
  }

  const objects = [...written.values()];
  const targets = new Map([...written].filter(([, { kind }]) => kind === "Cluster" || kind === "Node"));
  const residents = new Map([...targets.keys()].map((label) => [label, [] as FleetObject[]]));
  for (const object of objects) for (const home of homesOf(object)) residents.get(formatWorkload(home))?.push(object);
  const evaluated = refusals.includes("missing-field") ? evaluate(sources, options).targets : [];
  const bareStatuses = evaluated.filter(({ name }) => name.startsWith("(unnamed")).length;
  const policies = objects.filter(({ kind }) => kind === "ClusterTaintPolicy");
  const errors = Math.max(0, refusals.length - bareStatuses);
  return { start: startOf(objects), targets, policies, residents, evicting, bareStatuses, errors };
}

/** All that bears on these targets. No rule looks at any other. */
export function objectsFor({ targets, policies, residents }: Cast, labels: string[]): FleetObject[] {
  const workloads = new Set(labels.flatMap((label) => residents.get(label) ?? []));
  return [...labels.flatMap((label) => targets.get(label) ?? []), ...policies, ...workloads];
}
