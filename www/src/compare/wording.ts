// The words of `kubetaint diff`. A test holds the page to what the command prints.

import { type Diff, formatTaint, type Ref, type Taint } from "kubetaint";
import { counted } from "../counts.js";
import { ANY_NAME } from "../witness/name.js";

interface Witness {
  metadata?: { name?: string; labels?: Record<string, string> };
  spec?: { taints?: Taint[] } & Record<string, unknown>;
  status?: { conditions?: { type: string; status: string }[] };
}

function listed(noun: string, items: string[]): string[] {
  return items.length === 0 ? [] : [`${noun}${items.length > 1 ? "s" : ""} ${items.join(", ")}`];
}

/** All that a witness holds, to follow "a cluster with": `label env=prod; condition Ready=False`. */
export function formatWitness(witness: object): string {
  const { metadata: { name = ANY_NAME, labels = {} } = {}, spec = {}, status } = witness as Witness;
  const { taints = [], ...fields } = spec;
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${value || '""'}`);
  const conditions = (status?.conditions ?? []).map(({ type, status }) => `${type}=${status}`);
  return [
    ...(name === ANY_NAME ? [] : [`name ${name}`]),
    ...listed("label", pairs),
    ...Object.entries(fields).flatMap(([field, value]) => listed(field.replace(/s$/, ""), [value].flat().map(String))),
    ...listed("taint", taints.map(formatTaint)),
    ...(conditions.length > 0 ? listed("condition", conditions) : ["no conditions"]),
  ].join("; ");
}

export function formatWorkload({ kind, namespace, name }: Ref): string {
  return [kind.toLowerCase(), namespace, name].filter(Boolean).join("/");
}

export const formatDelay = (seconds: number): string => (seconds === 0 ? "at once" : `after ${seconds}s`);

function fleetVerdict({ targets, workloads, evictions }: Diff): string[] {
  const taints = (change: "gained" | "lost" | "leftBehind") => targets.flatMap((target) => target[change]).length;
  const affected = (changes: Diff["workloads"]) => changes.flatMap((change) => change.workloads).length;
  const counts: [number, string, string][] = [
    [taints("gained"), "taint", " gained"],
    [taints("lost"), "taint", " lost"],
    [taints("leftBehind"), "taint", " left behind"],
    [affected(workloads.filter(({ stranded }) => !stranded)), "workload", " placed differently"],
    [affected(workloads.filter(({ stranded }) => stranded)), "workload", " stranded"],
    [evictions.length, "eviction", ""],
  ];
  const parts = counts.filter(([count]) => count > 0).map(([count, noun, rest]) => counted(count, noun) + rest);
  return parts.length > 0 ? [`In the given fleet: ${parts.join(", ")}.`] : [];
}

export function verdictOf(diff: Diff): string[] {
  const { type, differences, undecided } = diff.allClusters;
  const open = `not decided for ${counted(undecided.length, "taint")}`;
  const different = counted(differences.length, "difference") + (undecided.length > 0 ? `, and ${open}` : "");
  const verdict = { equivalent: "the policies are equivalent", "not-decided": open, different }[type];
  return [...fleetVerdict(diff), `On all possible clusters: ${verdict}.`];
}
