// Leaves of an object what decides its taints or its eviction. Endpoints, secrets and container settings go.

import type { FleetObject } from "kubetaint";
import { conditionsOf, spell } from "./cast.js";

/** The fields to keep, in the order to write them. A list passes its shape on to its items. */
type Shape = true | { [field: string]: Shape };

const whole = (...fields: string[]) => Object.fromEntries(fields.map((field) => [field, true as const]));

const NAMED = whole("name", "namespace", "deletionTimestamp", "finalizers");
const TAINTS = whole("key", "value", "effect", "timeAdded");
const TOLERATIONS = whole("key", "operator", "value", "effect", "tolerationSeconds");
const MATCHES = whole("conditionType", "operator", "statusValues");
const BINDING = {
  metadata: { ...NAMED, annotations: whole("policy.karmada.io/applied-placement") },
  spec: {
    resource: whole("apiVersion", "kind", "namespace", "name"),
    clusters: whole("name"),
    placement: { clusterTolerations: TOLERATIONS },
    gracefulEvictionTasks: whole("fromCluster"),
  },
};
const SHAPES: Record<string, Record<string, Shape>> = {
  Cluster: {
    metadata: { ...NAMED, labels: true },
    spec: { ...whole("provider", "region", "zone", "zones"), taints: TAINTS },
  },
  Node: { metadata: NAMED, spec: { unschedulable: true, taints: TAINTS } },
  ClusterTaintPolicy: {
    metadata: { ...NAMED, creationTimestamp: true, annotations: whole("kubetaint/ignore") },
    spec: { targetClusters: true, addOnConditions: MATCHES, removeOnConditions: MATCHES, taints: TAINTS },
  },
  Pod: {
    metadata: { ...NAMED, ownerReferences: whole("apiVersion", "kind", "name", "controller") },
    spec: { nodeName: true, tolerations: TOLERATIONS },
    status: whole("phase"),
  },
  ResourceBinding: BINDING,
  ClusterResourceBinding: BINDING,
};

/** Undefined for a map of which nothing is left. */
function keep(value: unknown, shape: Shape): unknown {
  if (shape === true || typeof value !== "object" || value === null) return value ?? undefined;
  if (Array.isArray(value)) return value.map((item) => keep(item, shape) ?? {});
  const kept = Object.entries(shape)
    .map(([field, inner]) => [field, keep((value as Record<string, unknown>)[field], inner)])
    .filter(([, part]) => part !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export function trim(object: FleetObject): object {
  const kept = keep(object, { ...whole("apiVersion", "kind"), ...SHAPES[object.kind] }) as object;
  const conditions = conditionsOf(object).map(({ type, status }) => ({ type, status: spell(status) }));
  const isTarget = object.kind === "Cluster" || object.kind === "Node";
  return isTarget && conditions.length > 0 ? { ...kept, status: { conditions } } : kept;
}
