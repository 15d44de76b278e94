// The served objects and their recent past, from which lists, pages and watches are answered.

import type { Fleet, FleetObject, WatchEvent } from "kubetaint";
import { RESOURCES } from "./resources.js";
import { expired, StatusError } from "./status.js";

const MAX_CHANGES = 10_000;
const MAX_CHARACTERS = 32 * 1024 * 1024;

export interface Change extends WatchEvent {
  before: FleetObject | undefined;
  /** `object` as JSON, written once for all watchers. */
  json: string;
}

export class History {
  version: number;
  /** The earliest version that can still be listed, or watched from. */
  oldest: number;
  readonly listeners = new Set<() => void>();
  readonly #objects = new Map<string, Map<string, FleetObject>>();
  /** By version. A change to a kind that is not served takes a version and has no entry. */
  readonly #changes = new Map<number, Change>();
  #characters = 0;

  constructor(fleet: Fleet) {
    this.version = this.oldest = Number(fleet.resourceVersion);
    for (const { kind } of RESOURCES) {
      this.#objects.set(kind, new Map(fleet.list(kind).map((object) => [object.metadata.name, object])));
    }
    fleet.watch((event) => this.#record(event));
  }

  #record({ type, object }: WatchEvent): void {
    this.version += 1;
    const objects = this.#objects.get(object.kind);
    if (!objects) return;
    // An observed object comes with the version of another server.
    object.metadata.resourceVersion = String(this.version);
    const { name } = object.metadata;
    const json = JSON.stringify(object);
    this.#changes.set(this.version, { type, object, json, before: objects.get(name) });
    this.#characters += json.length;
    if (type === "DELETED") objects.delete(name);
    else objects.set(name, object);
    while (this.#changes.size > MAX_CHANGES || this.#characters > MAX_CHARACTERS) {
      this.oldest += 1;
      this.#characters -= this.#changes.get(this.oldest)?.json.length ?? 0;
      this.#changes.delete(this.oldest);
    }
    for (const listener of this.listeners) listener();
  }

  get(kind: string, name: string): FleetObject | undefined {
    return this.#objects.get(kind)?.get(name);
  }

  changeAt(version: number, kind: string): Change | undefined {
    const change = this.#changes.get(version);
    return change?.object.kind === kind ? change : undefined;
  }

  requireReached(version = 0): void {
    if (version <= this.version) return;
    const causes = [{ reason: "ResourceVersionTooLarge", message: "Too large resource version" }];
    const message = `Timeout: Too large resource version: ${version}, current: ${this.version}`;
    throw new StatusError(504, "Timeout", message, { causes });
  }

  /** The objects of a kind as they were at `version`, by name. */
  list(kind: string, version: number): FleetObject[] {
    this.requireReached(version);
    if (version < this.oldest) throw expired(version, this.oldest);
    const objects = new Map(this.#objects.get(kind));
    for (let undone = this.version; undone > version; undone--) {
      const change = this.changeAt(undone, kind);
      if (change?.before) objects.set(change.object.metadata.name, change.before);
      else if (change) objects.delete(change.object.metadata.name);
    }
    return [...objects.values()].sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
  }
}
