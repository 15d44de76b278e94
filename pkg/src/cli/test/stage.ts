// The fleet that a scenario plays on, and what has happened to it.

import { type EvictionEvent, Fleet, type FleetEvent, type Options, type Ref } from "kubetaint";
import { formatWorkload, refOf } from "../../wording/workloads.js";
import type { ConditionStatus } from "./format.js";

const isEviction = (event: FleetEvent): event is EvictionEvent => event.type === "eviction-done";

export class Stage {
  readonly fleet: Fleet;
  readonly history: FleetEvent[] = [];
  readonly #options: Options;
  readonly #present = new Map<string, Ref>();
  readonly #ever = new Map<string, Ref>();
  #looked = 0;

  constructor(options: Options = {}) {
    this.#options = options;
    this.fleet = new Fleet(options);
    this.fleet.subscribe((event) => this.history.push(event));
    this.fleet.watch(({ type, object }) => {
      const ref = refOf(object);
      this.#ever.set(formatWorkload(ref), ref);
      if (type === "DELETED") this.#present.delete(formatWorkload(ref));
      else this.#present.set(formatWorkload(ref), ref);
    });
  }

  /** For a question about the fleet as it is now. */
  get options(): Options {
    return { ...this.#options, now: this.fleet.now };
  }

  get present(): Ref[] {
    return [...this.#present.values()];
  }

  /** Deleted objects too. */
  get ever(): Ref[] {
    return [...this.#ever.values()];
  }

  /** A condition that has the status already is left alone, so it starts no run of the policies. */
  setConditions(target: Ref, statuses: Record<string, ConditionStatus>): void {
    let conditions = this.fleet.get(target)?.status?.conditions ?? [];
    const before = conditions;
    for (const [type, written] of Object.entries(statuses)) {
      const status = spell(written);
      const old = conditions.find((condition) => condition.type === type);
      if ((old ? old.status : "absent") === status) continue;
      conditions = conditions.filter((condition) => condition.type !== type);
      if (status !== "absent") conditions.push({ type, status, lastTransitionTime: this.fleet.now });
    }
    if (conditions !== before) this.fleet.patch(target, { status: { conditions } });
  }

  /** The evictions since this was last called. */
  takeDone(): EvictionEvent[] {
    const fresh = this.history.slice(this.#looked);
    this.#looked = this.history.length;
    return fresh.filter(isEviction);
  }

  /** The evictions of a copy of the fleet whose clock runs out. */
  pending(): EvictionEvent[] {
    const copy = Fleet.restore(this.fleet.snapshot());
    try {
      return copy.advance(Number.MAX_SAFE_INTEGER).filter(isEviction);
    } finally {
      copy.dispose();
    }
  }
}

function spell(status: string | boolean): string {
  if (typeof status === "string") return status;
  return status ? "True" : "False";
}
