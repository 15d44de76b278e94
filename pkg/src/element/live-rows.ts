import type { Ref } from "kubetaint";
import { refKey } from "./fleet-rows.js";
import type { Row } from "./rows.js";

/** The rows of the last whole answer, with those that have changed since brought up to date one by one. */
export class LiveRows {
  all: Row[] | undefined;
  #places = new Map<string, number>();
  /** Changed since the fleet was last read whole. */
  readonly #changed = new Map<string, Ref>();
  /** Those of them that `all` does not show yet. */
  readonly #stale = new Map<string, Ref>();

  /** The fleet is being read whole. */
  forgetChanges(): void {
    this.#changed.clear();
  }

  /** An answer from a worker may be older than the latest changes. */
  replace(rows: Row[] | undefined): void {
    this.all = rows;
    this.#places = new Map(rows?.map((row, place) => [refKey(row), place]));
    for (const [key, target] of this.#changed) this.#stale.set(key, target);
  }

  /** False if it has no row. */
  note(target: Ref): boolean {
    const key = refKey(target);
    if (!this.#places.has(key)) return false;
    this.#changed.set(key, target);
    this.#stale.set(key, target);
    return true;
  }

  refresh(read: (targets: Ref[]) => Row[]): void {
    if (this.#stale.size === 0 || !this.all) return;
    const [rows, all] = [read([...this.#stale.values()]), [...this.all]];
    for (const row of rows) {
      const place = this.#places.get(refKey(row));
      if (place !== undefined) all[place] = row;
    }
    this.#stale.clear();
    this.all = all;
  }
}
