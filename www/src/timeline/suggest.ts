import { Fleet, type FleetEvent, type Options, type Ref } from "kubetaint";
import type { OutageStep } from "../store.js";
import { objectsFor, readyOf, statusOf, type TimelineInput } from "./input.js";
import { MAX_WAIT } from "./play.js";

const FAILS_AT = 30;
const USUAL_WAIT = 300;
const RECOVERS_AFTER = 90;
const MOST_TRIED = 50;

/** An outage of the healthy target whose failure shows most. It ends after the evictions that it causes. */
export function suggestOutage(input: TimelineInput, options: Options): OutageStep[] {
  const all = [...input.targets];
  const healthy = all.filter(([, object]) => statusOf(object, readyOf(object.ref)) === "True");
  const isBusy = (label: string) => Number(input.workloads.get(label)?.length !== 0);
  const tried = (healthy.length > 0 ? healthy : all).sort(([a], [b]) => isBusy(b) - isBusy(a)).slice(0, MOST_TRIED);

  let best: { target: Ref; score: number; wait: number } | undefined;
  const fleet = new Fleet({ ...options, now: input.start });
  try {
    const labels = tried.map(([label]) => label);
    fleet.apply(objectsFor(input, labels));
    const events: FleetEvent[] = [];
    fleet.subscribe((event) => events.push(event));
    for (const [label, { ref: target }] of tried) {
      fleet.setConditions(target, { [readyOf(target)]: "False" });
      const caused = events.splice(0);
      const waits = caused.flatMap((event) =>
        event.type === "eviction-scheduled" ? (Date.parse(event.due) - Date.parse(event.at)) / 1000 : [],
      );
      const isTargeted = caused.some((event) => "by" in event && event.by.type === "policy");
      const score = 4 * Number(waits.length > 0) + 2 * Number(isTargeted) + isBusy(label);
      const wait = waits.reduce((longest, next) => (next > longest && next <= MAX_WAIT ? next : longest), 0);
      if (!best || score > best.score) best = { target, score, wait: wait || USUAL_WAIT };
    }
  } finally {
    fleet.dispose();
  }
  if (!best) return [];
  const { target, wait } = best;
  return [
    { at: FAILS_AT, target, condition: readyOf(target), status: "False" },
    { at: FAILS_AT + wait + RECOVERS_AFTER, target, condition: readyOf(target), status: "True" },
  ];
}
