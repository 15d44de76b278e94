// What `kubectl get` prints, in Karmada's columns.

import type { FleetObject } from "kubetaint";
import type { Resource } from "./resources.js";

type Column = [name: string, cell: (object: FleetObject, now: string) => unknown, priority?: number];

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 31_536_000 };
type Unit = keyof typeof SECONDS;

/** kubectl's units for an age below each bound. */
const AGES: [below: number, Unit, Unit?][] = [
  [2 * SECONDS.m, "s"],
  [10 * SECONDS.m, "m", "s"],
  [3 * SECONDS.h, "m"],
  [8 * SECONDS.h, "h", "m"],
  [2 * SECONDS.d, "h"],
  [8 * SECONDS.d, "d", "h"],
  [2 * SECONDS.y, "d"],
  [8 * SECONDS.y, "y", "d"],
  [Infinity, "y"],
];

function age({ metadata }: FleetObject, now: string): string {
  const seconds = Math.max(0, Date.parse(now) - Date.parse(metadata.creationTimestamp ?? "")) / 1000;
  const [, unit, lesser] = AGES.find(([below]) => seconds < below) ?? [];
  if (!unit) return "<unknown>";
  const rest = lesser ? Math.floor((seconds % SECONDS[unit]) / SECONDS[lesser]) : 0;
  return `${Math.floor(seconds / SECONDS[unit])}${unit}${rest ? `${rest}${lesser}` : ""}`;
}

const NAME: Column = ["Name", ({ metadata }) => metadata.name];
const AGE: Column = ["Age", age];
const wide = (name: string, field: string, blank = "<none>"): Column => [
  name,
  ({ spec }) => String(spec?.[field] ?? "") || blank,
  1,
];

const CLUSTER_COLUMNS: Column[] = [
  NAME,
  ["Version", ({ status }) => status?.kubernetesVersion],
  ["Mode", ({ spec }) => spec?.syncMode],
  ["Ready", ({ status }) => status?.conditions?.find((condition) => condition?.type === "Ready")?.status ?? "Unknown"],
  AGE,
  wide("Zones", "zones"),
  wide("Region", "region"),
  wide("Provider", "provider"),
  wide("API-Endpoint", "apiEndpoint", ""),
  wide("Proxy-URL", "proxyURL"),
];

export function toTable(
  resource: Resource,
  objects: FleetObject[],
  metadata: object,
  now: string,
  include: string | null,
) {
  const columns = resource.kind === "Cluster" ? CLUSTER_COLUMNS : [NAME, AGE];
  const apiVersion = "meta.k8s.io/v1";
  const included = (object: FleetObject) =>
    include === "Object" ? object : { kind: "PartialObjectMetadata", apiVersion, metadata: object.metadata };
  return {
    kind: "Table",
    apiVersion,
    metadata,
    columnDefinitions: columns.map(([name, , priority = 0]) => {
      return { name, type: "string", format: name === "Name" ? "name" : "", description: "", priority };
    }),
    rows: objects.map((object) => ({
      cells: columns.map(([, cell]) => cell(object, now) ?? ""),
      object: include === "None" ? null : included(object),
    })),
  };
}
