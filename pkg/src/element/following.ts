import type { Fleet } from "kubetaint";
import { refOf } from "../wording/workloads.js";
import { type Held, refKey } from "./held.js";

type Entry = Held["snapshot"]["entries"][number];

const CLOCK_POLL_MS = 500;

/** Listens to a fleet, and remembers the causes that its events name. */
export class Following {
  readonly fleet: Fleet;
  readonly #history: Held["history"] = new Map();
  #stops: (() => void)[] = [];
  /** Of the last snapshot. */
  #seen: { now: string; resourceVersion: string } | undefined;
  #hasTimers = false;
  /** The last snapshot, kept up to date by the watch, which costs far less than another. Only a snapshot has the timers. */
  #copy: { options: Held["snapshot"]["options"]; entries: Map<string, Entry> } | undefined;

  constructor(fleet: Fleet) {
    this.fleet = fleet;
  }

  start(onChange: () => void): void {
    const { fleet } = this;
    // Events were missed meanwhile, so a remembered cause could be wrong.
    if (this.#differs("resourceVersion")) this.#history.clear();
    this.#copy = undefined;
    const unsubscribe = fleet.subscribe((event) => {
      if (event.type === "taint-added" || event.type === "taint-removed") {
        const events = this.#history.get(refKey(event.target)) ?? new Map();
        this.#history.set(refKey(event.target), events.set(`${event.taint.key}:${event.taint.effect}`, event));
      } else if (event.type !== "update-voided") {
        this.#copy = undefined;
      }
      onChange();
    });
    const unwatch = fleet.watch(({ type, object }) => {
      const key = refKey(refOf(object));
      const entries = this.#copy?.entries;
      if (type === "DELETED") {
        this.#history.delete(key);
        entries?.delete(key);
      } else {
        entries?.set(key, { object, timers: entries.get(key)?.timers ?? [] });
      }
      onChange();
    });
    // A fleet tells nobody that its clock has moved, and a countdown must follow it.
    const poll = setInterval(() => this.#hasTimers && this.#differs("now") && onChange(), CLOCK_POLL_MS);
    this.#stops = [unsubscribe, unwatch, () => clearInterval(poll)];
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }

  read(): Held {
    this.#hasTimers = false;
    if (!this.#copy) {
      const { options, entries } = this.fleet.snapshot() as unknown as Held["snapshot"];
      this.#copy = { options, entries: new Map(entries.map((entry) => [refKey(refOf(entry.object)), entry])) };
    }
    const snapshot = { now: this.fleet.now, options: this.#copy.options, entries: [...this.#copy.entries.values()] };
    this.#seen = { now: snapshot.now, resourceVersion: this.fleet.resourceVersion };
    this.#hasTimers = snapshot.entries.some(({ timers }) => timers.length > 0);
    return { snapshot, history: this.#history };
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
