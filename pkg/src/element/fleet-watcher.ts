import type { Fleet, Ref } from "kubetaint";
import { refOf } from "../wording/workloads.js";
import { refKey, type TaintHistory, toFleetRow } from "./fleet-rows.js";
import type { Row } from "./rows.js";
import type { FleetCopy, LiveFleet } from "./sources.js";

const CLOCK_POLL_MS = 500;

/** Listens to a fleet, and remembers the causes that its events name. */
export class FleetWatcher {
  readonly fleet: Fleet;
  readonly #history: TaintHistory = new Map();
  #stops: (() => void)[] = [];
  /** As of the last `read`. */
  #seen: { now: string; resourceVersion: string } | undefined;

  constructor(fleet: Fleet) {
    this.fleet = fleet;
  }

  /** `onChange` is given the cluster, node or other object that has changed, unless that came or went. */
  start(onChange: (modified?: Ref) => void, showsCountdown: () => boolean): void {
    const { fleet } = this;
    // Events were missed meanwhile, so a remembered cause could be wrong.
    if (this.#differs("resourceVersion")) this.#history.clear();
    const unsubscribe = fleet.subscribe((event) => {
      if (event.type === "taint-added" || event.type === "taint-removed") {
        const events = this.#history.get(refKey(event.target)) ?? new Map();
        this.#history.set(refKey(event.target), events.set(`${event.taint.key}:${event.taint.effect}`, event));
      }
      onChange("workload" in event ? undefined : event.target);
    });
    const unwatch = fleet.watch(({ type, object }) => {
      if (type === "DELETED") this.#history.delete(refKey(refOf(object)));
      onChange(type === "MODIFIED" ? refOf(object) : undefined);
    });
    // A fleet tells nobody that its clock has moved, and a countdown must follow it.
    const poll = setInterval(() => showsCountdown() && this.#differs("now") && onChange(), CLOCK_POLL_MS);
    this.#stops = [unsubscribe, unwatch, () => clearInterval(poll)];
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }

  read(forWorker: boolean): LiveFleet | FleetCopy {
    const { fleet } = this;
    const history = this.#history;
    this.#seen = { now: fleet.now, resourceVersion: fleet.resourceVersion };
    if (!forWorker) return { fleet, history };
    return { id: crypto.getRandomValues(new Uint32Array(2)).join(), snapshot: fleet.snapshot(), history };
  }

  rows(targets: Ref[]): Row[] {
    return this.fleet.targets(targets).map((target) => toFleetRow(target, this.#history));
  }

  #differs(field: "now" | "resourceVersion"): boolean {
    try {
      return this.fleet[field] !== this.#seen?.[field];
    } catch {
      // It is disposed, which the next `read` reports.
      return true;
    }
  }
}
