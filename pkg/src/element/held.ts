// What a fleet really holds, read from its snapshot.

import { evaluate, type FleetObject, formatTaint, type Options, type Ref, type TaintEvent } from "kubetaint";
import { refOf } from "../wording/workloads.js";
import { type Row, toRow } from "./rows.js";
import type { EvictionRow, Workloads } from "./workload-rows.js";

export interface Held {
  snapshot: {
    now: string;
    options: Options;
    entries: { object: FleetObject; timers: { target?: string; taint: string; due: string }[] }[];
  };
  /** For each target, the latest event of each of its taints. */
  history: Map<string, Map<string, TaintEvent>>;
}

export const refKey = ({ kind, namespace = "", name }: Ref): string => `${kind}/${namespace}/${name}`;

/** Without its policies, a cluster keeps the taints that it holds, and not those that their next run would leave. */
export function heldInput({ snapshot }: Held, policies: boolean): { input: object[]; options: Options } {
  const objects = snapshot.entries.map(({ object }) => object);
  return {
    input: objects.filter(({ kind }) => policies || kind !== "ClusterTaintPolicy"),
    options: { ...snapshot.options, now: snapshot.now },
  };
}

const isTarget = ({ kind }: FleetObject): boolean => kind === "Cluster" || kind === "Node";
const textsOf = ({ spec }: FleetObject): string[] => (spec?.taints ?? []).map((taint) => formatTaint(taint));

/** A taint whose event nobody heard is put down to the rule that would add it now, if there is one. */
export function heldRows({ snapshot, history }: Held): Row[] {
  const objects = snapshot.entries.map(({ object }) => object);
  const targets = objects.filter(isTarget);
  const untainted = targets
    .filter(({ spec }) => spec?.taints?.length)
    .map((object) => ({ ...object, spec: { ...object.spec, taints: [] } }));
  const policies = objects.filter(({ kind }) => kind === "ClusterTaintPolicy");
  const fresh = evaluate([...untainted, ...policies], { ...snapshot.options, now: snapshot.now }).targets;
  const wouldAdd = new Map(fresh.map((target) => [refKey(target), toRow(target).taints]));
  return targets.map((object) => {
    const key = refKey(refOf(object));
    const events = [...(history.get(key)?.values() ?? [])];
    const changed = (wanted: TaintEvent["type"]) =>
      events.filter(({ type }) => type === wanted).map(({ taint, by }) => ({ text: formatTaint(taint), by }));
    const added = [...changed("taint-added"), ...(wouldAdd.get(key) ?? [])];
    const texts = textsOf(object);
    return {
      kind: object.kind as Row["kind"],
      name: object.metadata.name,
      taints: texts.map((text) => added.find((taint) => taint.text === text) ?? { text }),
      removed: changed("taint-removed").filter(({ text }) => !texts.includes(text)),
    };
  });
}

/** A running timer wins over a forecast. A mirror runs none, so there the forecast stands for each taint really held. */
export function heldWorkloads(held: Held, { rows, evictions }: Workloads): Workloads {
  const { now, entries } = held.snapshot;
  const targets = entries.map(({ object }) => object).filter(isTarget);
  const taints = new Set(targets.flatMap((object) => textsOf(object).map((text) => `${object.metadata.name} ${text}`)));
  const key = (workload: Ref, target: string): string => `${refKey(workload)} ${target}`;
  const all = new Map<string, EvictionRow>();
  for (const row of evictions)
    if (taints.has(`${row.target} ${row.taint}`)) all.set(key(row.workload, row.target), row);
  const allowed = new Map(rows.map(({ workload, standing }) => [refKey(workload), standing.allowed]));
  for (const { object, timers } of entries) {
    const workload = refOf(object);
    for (const { target, taint, due } of timers) {
      if (!target) continue;
      const afterSeconds = Math.max(0, Math.ceil((Date.parse(due) - Date.parse(now)) / 1000));
      const stranded = allowed.get(refKey(workload))?.every((name) => name === target) ?? false;
      all.set(key(workload, target), { workload, target, taint, afterSeconds, stranded });
    }
  }
  return { rows, evictions: [...all.values()].sort((a, b) => a.afterSeconds - b.afterSeconds) };
}
