// Writes a timeline as a scenario for `kubetaint test`. What it expects is read off a fleet that is given just what
// the file holds, as the command reads it off its own, so the file passes.

import { Fleet, type FleetEvent, type FleetObject, formatTaint, kinds, type Options, type Ref } from "kubetaint";
import { formatDuration, formatWorkload } from "kubetaint/wording";
import type { OutageStep } from "../store.js";
import { LATEST_STEP } from "./clock.js";
import { type History, namer } from "./model.js";
import { toYaml } from "./scenario-yaml.js";

interface Recording {
  options: Options;
  objects: FleetObject[];
  /** In order of time. */
  steps: OutageStep[];
  histories: History[];
}

/** The command reads no larger scenario. */
const MOST_BYTES = 8 << 20;

/** The start, each step, and each eviction. */
function momentsOf({ steps, histories }: Recording): number[] {
  const spans = histories.flatMap(({ lanes }) => lanes.flatMap((lane) => (lane.type === "eviction" ? lane.spans : [])));
  const evictions = spans.flatMap(({ outcome, to }) => (outcome === "done" ? (to ?? []) : []));
  return [...new Set([0, ...steps.map(({ at }) => at), ...evictions])].sort((a, b) => a - b);
}

function evictionsOf(fleet: Fleet, events: FleetEvent[], nameOf: (target: Ref) => string): object {
  const who = (workload: Ref, target: Ref) => ({ workload: formatWorkload(workload), from: nameOf(target) });
  const done = events.flatMap((event) => (event.type === "eviction-done" ? who(event.workload, event.target) : []));
  const pending = fleet.pendingEvictions().map(({ workload, target: name, targetKind: kind, afterSeconds }) => ({
    ...who(workload, { kind, name }),
    // A toleration can last for centuries, and a scenario's durations cannot.
    ...(afterSeconds <= LATEST_STEP && { in: formatDuration(afterSeconds) }),
  }));
  return { done, pending };
}

function record(fleet: Fleet, recording: Recording): { steps: object[]; names: string[] } {
  const events: FleetEvent[] = [];
  fleet.subscribe((event) => events.push(event));
  const error = fleet.apply(recording.objects).find(({ severity }) => severity === "error");
  if (error) throw new Error(`a fleet would refuse ${error.object?.name ?? "an object"}: ${error.message}`);
  const workloadKinds = kinds().filter(({ role }) => role === "workload");
  const hasWorkloads =
    events.some((event) => "workload" in event) || workloadKinds.some(({ kind }) => fleet.list(kind).length > 0);
  const [nameOf, moments] = [namer(fleet.targets()), momentsOf(recording)];
  const shown = recording.histories.map(({ target }) => target);

  const steps = moments.flatMap((time, index) => {
    const wait = time - (moments[index - 1] ?? 0);
    const sets = recording.steps.filter(({ at }) => at === time);
    fleet.advance(wait);
    for (const { target, condition, status } of sets) fleet.setConditions(target, { [condition]: status });
    const held = fleet.targets(index === 0 ? shown : sets.map(({ target }) => target));
    const taints = new Map(
      held.map((target) => [nameOf(target), target.taints.map(({ taint }) => formatTaint(taint))]),
    );
    const evictions = hasWorkloads && { evictions: evictionsOf(fleet, events.splice(0), nameOf) };
    return [
      ...(wait > 0 ? [{ wait: formatDuration(wait) }] : []),
      ...sets.map(({ target, condition, status }) => ({ set: { [nameOf(target)]: { [condition]: status } } })),
      { expect: { ...(taints.size > 0 && { taints }), ...evictions } },
    ];
  });
  const stepped = recording.steps.length > 0 ? recording.steps.map(({ target }) => target) : shown;
  return { steps, names: [...new Set(stepped.map(nameOf))] };
}

/** The timeline takes a switch that is not known to be on, and a scenario about Karmada must state that. */
function tidyOptions({ now, karmada = {}, kubernetes = {} }: Options, fleet: Fleet): object {
  const hasClusters = fleet.targets().some(({ kind }) => kind === "Cluster");
  const stated = Object.entries({ failover: true, ...karmada }).filter(
    ([name, isOn]) => !isOn || (name === "failover" && hasClusters),
  );
  return {
    now,
    ...(stated.length > 0 && { karmada: Object.fromEntries(stated) }),
    ...(kubernetes.comparisonOperators && { kubernetes }),
  };
}

export function writeScenario(recording: Recording): string {
  const [fleet, { objects }] = [new Fleet(recording.options), recording];
  try {
    const { steps, names } = record(fleet, recording);
    const head = { apiVersion: "kubetaint/v1", kind: "Scenario", name: `an outage of ${names.join(" and ")}` };
    const text = `# Run this file with \`kubetaint test\`.\n${toYaml({ ...head, options: tidyOptions(recording.options, fleet), objects, steps })}`;
    if (new Blob([text]).size > MOST_BYTES)
      throw new Error("it would be over 8 MiB. Keep fewer objects in the editors");
    return text;
  } finally {
    fleet.dispose();
  }
}
