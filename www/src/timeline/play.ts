// Plays an outage on a fleet, and writes its events down as lanes.

import {
  type EvictionEvent,
  Fleet,
  type FleetEvent,
  type FleetObject,
  formatTaint,
  type Options,
  type Ref,
  type Taint,
  type TaintEvent,
} from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import type { OutageStep } from "../store.js";
import { axisFor } from "./clock.js";
import { readyOf, statusOf, type TimelineInput } from "./input.js";
import { type ConditionLane, type EvictionLane, type History, MAX_WAIT, type TaintLane } from "./model.js";

function laneIn<Found>(lanes: Map<string, Found>, key: string, empty: Found): Found {
  if (!lanes.has(key)) lanes.set(key, empty);
  return lanes.get(key) as Found;
}

class Recorder {
  readonly #conditions = new Map<string, ConditionLane>();
  readonly #taints = new Map<string, TaintLane>();
  readonly #evictions = new Map<string, EvictionLane>();
  #voided: History["voided"];

  constructor(readonly target: Ref) {}

  condition(name: string, status: string, at: number): void {
    const { spans } = laneIn(this.#conditions, name, { type: "condition", name, spans: [] });
    const last = spans.at(-1);
    if (last?.status === status) return;
    if (last) last.to = at;
    spans.push({ from: at, status });
  }

  /** A controller may write a condition too, as for a node that reports none. */
  written({ status }: FleetObject, secondsTo: (time: string) => number): void {
    const conditions = Array.isArray(status?.conditions) ? status.conditions : [];
    for (const { type, status, lastTransitionTime } of conditions) {
      const [last, at] = [this.#conditions.get(type)?.spans.at(-1), secondsTo(String(lastTransitionTime))];
      if (last?.status === "absent" && at > last.from) this.condition(type, status, at);
    }
  }

  spansOf(taint: Taint): TaintLane["spans"] {
    const name = formatTaint(taint);
    return laneIn(this.#taints, name, { type: "taint", name, effect: taint.effect, spans: [] }).spans;
  }

  taint({ type, taint, by }: TaintEvent, at: number): void {
    if (type === "update-voided") {
      this.#voided ??= { at, taint: formatTaint(taint), by };
      return;
    }
    const spans = this.spansOf(taint);
    const open = spans.find(({ to }) => to === undefined);
    if (type === "taint-added" && !open) spans.push({ from: at, ...(by.type !== "write" && { addedBy: by }) });
    if (type === "taint-removed" && open) Object.assign(open, { to: at, removedBy: by });
  }

  eviction({ type, workload, taint }: EvictionEvent, at: number, due: number): void {
    const empty: EvictionLane = { type: "eviction", workloads: [workload], spans: [] };
    const { spans } = laneIn(this.#evictions, formatWorkload(workload), empty);
    const open = spans.find(({ to }) => to === undefined);
    const outcome = type === "eviction-scheduled" ? "moved" : type === "eviction-done" ? "done" : "cancelled";
    if (open) Object.assign(open, { to: at, outcome });
    if (open?.from === at && outcome === "moved") spans.pop();
    if (outcome === "moved") spans.push({ from: at, due, taint: formatTaint(taint) });
  }

  get history(): History {
    const alike = new Map<string, EvictionLane>();
    for (const lane of this.#evictions.values()) {
      laneIn(alike, JSON.stringify(lane.spans), { ...lane, workloads: [] }).workloads.push(...lane.workloads);
    }
    const lanes = [...this.#conditions.values(), ...this.#taints.values(), ...alike.values()];
    return { target: this.target, lanes, ...(this.#voided && { voided: this.#voided }) };
  }
}

/** Targets that no step names are shown, if they evict something, up to this many in all. */
const MOST_TARGETS = 4;

/** `steps` are in order of time. */
export function play(input: TimelineInput, options: Options, steps: OutageStep[]) {
  const recorders = new Map<string, Recorder>();
  for (const [label, object] of input.targets) {
    const recorder = new Recorder(object.ref);
    const stepped = steps.filter(({ target }) => formatWorkload(target) === label).map(({ condition }) => condition);
    for (const name of stepped.length > 0 ? stepped : [readyOf(object.ref)])
      recorder.condition(name, statusOf(object, name), 0);
    for (const taint of object.taints) recorder.spansOf(taint)[0] = { from: 0 };
    recorders.set(label, recorder);
  }

  const secondsTo = (time: string) => Math.max(0, (Date.parse(time) - Date.parse(input.start)) / 1000);
  const shown = new Set(steps.map(({ target }) => formatWorkload(target)));
  const most = Math.max(shown.size, MOST_TARGETS);
  let last = steps.at(-1)?.at ?? 0;
  const fleet = new Fleet({ ...options, now: input.start });
  const advanceTo = (time: number) => fleet.advance(Math.max(0, time - secondsTo(fleet.now)));
  fleet.subscribe((event: FleetEvent) => {
    const [recorder, at] = [recorders.get(formatWorkload(event.target)), secondsTo(event.at)];
    if ("workload" in event) recorder?.eviction(event, at, secondsTo(event.due));
    else recorder?.taint(event, at);
    if ("workload" in event) shown.add(formatWorkload(event.target));
    last = Math.max(last, at);
  });
  try {
    fleet.apply(input.objects);
    fleet.watch(({ object }) =>
      recorders.get(formatWorkload({ ...object.metadata, kind: object.kind }))?.written(object, secondsTo),
    );
    for (const step of steps) {
      advanceTo(step.at);
      recorders.get(formatWorkload(step.target))?.condition(step.condition, step.status, step.at);
      fleet.setConditions(step.target, { [step.condition]: step.status });
    }
    advanceTo(last + MAX_WAIT);
    const end = axisFor(last);
    advanceTo(end);
    const histories = [...shown].slice(0, most).flatMap((label) => recorders.get(label)?.history ?? []);
    return {
      end,
      histories,
      assumesFailover: fleet.assumedSwitches().length > 0,
      leftOut: shown.size - histories.length,
    };
  } finally {
    fleet.dispose();
  }
}
