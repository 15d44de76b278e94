// A fleet over time. The state lives in the engine; this holds the handle and tells the listeners.

import { call, type Request } from "./call.js";
import { failure } from "./load/failure.js";
import { type Engine, withEngine } from "./load/instance.js";
import type { Options } from "./options.js";
import type { Input } from "./sources.js";
import type { Diagnostic, Diff, FleetEvent, Ref, Taint } from "./types.js";

/** A stored object. It has whatever other fields it was given. */
export interface FleetObject {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    uid?: string;
    resourceVersion?: string;
    generation?: number;
    creationTimestamp?: string;
    deletionTimestamp?: string;
    labels?: Record<string, string>;
    finalizers?: string[];
    [field: string]: unknown;
  };
  spec: { taints?: Taint[]; [field: string]: unknown };
  status?: { conditions?: { type: string; status: string; [field: string]: unknown }[]; [field: string]: unknown };
}

/** A change to an object, as a Kubernetes watch stream tells it. */
export interface WatchEvent<T = FleetObject> {
  type: "ADDED" | "MODIFIED" | "DELETED";
  object: T;
}

/** A whole fleet as plain data. Store it as it is; `docs/formats.md` gives the other fields. */
export interface FleetSnapshot {
  kind: "FleetSnapshot";
  version: number;
}

export interface WriteOptions {
  /** Only admit the object, and return it as it would be stored. */
  dryRun?: boolean | undefined;
}

type Answer<T> = [result: T, news: [FleetEvent[], { type: WatchEvent["type"]; object: string }[]]];

/**
 * Clusters, nodes, policies and workloads on a clock that moves only when told. When a write returns, the controllers
 * have run. A refused write throws a `KubetaintError` and changes nothing.
 */
export class Fleet {
  readonly #engine: WeakRef<Engine>;
  #handle: InstanceType<Engine["FleetHandle"]> | undefined;
  readonly #subscribers = new Set<(event: FleetEvent) => void>();
  readonly #watchers = new Set<(event: WatchEvent) => void>();
  /** Calls to listeners that are still to be made. A listener may write, and its news must wait their turn. */
  #deliveries: (() => void)[] = [];

  constructor(options?: Options) {
    const engine = withEngine((running) => running);
    this.#engine = new WeakRef(engine);
    this.#handle = withEngine(() => new engine.FleetHandle());
    this.#run("open", { options });
  }

  /** A fleet that goes on exactly as the one that made `snapshot` would. It has no listeners. */
  static restore(snapshot: FleetSnapshot | object): Fleet {
    const fleet = new Fleet();
    fleet.#run("restore", { snapshot });
    return fleet;
  }

  /** The fleet's present, as RFC 3339. */
  get now(): string {
    return this.#run<[string, number]>("status")[0];
  }

  /** That of the latest change to any object. */
  get resourceVersion(): string {
    return String(this.#run<[string, number]>("status")[1]);
  }

  /** Returns the object as admitted, before the controllers ran. */
  create(object: object, options?: WriteOptions): FleetObject {
    return this.#run("create", writeOptions(options), [oneObject(object)]);
  }

  /** Replaces an object, status included. If it names a `resourceVersion`, that must be the current one. */
  replace(object: object, options?: WriteOptions): FleetObject {
    return this.#run("replace", writeOptions(options), [oneObject(object)]);
  }

  /** Creates or replaces each usable object, status included, and then runs the controllers once. */
  apply(input: Input): Diagnostic[] {
    return this.#run("apply", {}, [input]);
  }

  get(ref: Ref): FleetObject | undefined {
    return this.#run<FleetObject | null>("get", { ref: oneObject(ref) }) ?? undefined;
  }

  /** The objects of one kind, or all of them, oldest first. */
  list(kind?: string): FleetObject[] {
    if (kind !== undefined && typeof kind !== "string") throw new TypeError("kind: expected a string");
    return this.#run("list", { kind });
  }

  /** Applies a JSON merge patch, status included. Returns the object as admitted. */
  patch(ref: Ref, mergePatch: object): FleetObject {
    return this.#run("patch", { ref: oneObject(ref), mergePatch: oneObject(mergePatch) });
  }

  /** An object with finalizers stays until they are gone. */
  delete(ref: Ref): void {
    this.#run("delete", { ref: oneObject(ref) });
  }

  /** Moves the clock on, and returns what happened meanwhile. An evicted Pod is deleted. */
  advance(seconds: number): FleetEvent[] {
    if (!Number.isFinite(seconds) || seconds < 0) throw new TypeError("seconds: expected a finite number from zero up");
    return this.#ask("advance", { millis: Math.min(Math.round(seconds * 1000), Number.MAX_SAFE_INTEGER) })[1][0];
  }

  /** Restarts Karmada's controller manager, which then runs the policies for every cluster. */
  restart(): void {
    this.#run("restart");
  }

  /** Mirrors one event of a real watch stream. The object is stored as it is; a bookmark is passed over. */
  observe(event: WatchEvent<object>): void {
    const type: string = oneObject(event).type;
    if (type === "BOOKMARK") return;
    if (!["ADDED", "MODIFIED", "DELETED"].includes(type))
      throw new TypeError("event.type: expected ADDED, MODIFIED or DELETED");
    this.#run("observe", { deleted: type === "DELETED" }, [oneObject(event.object)]);
  }

  /** What applying `input` would change. The fleet stays as it is. */
  preview(input: Input): Diff {
    return this.#run("preview", {}, [input]);
  }

  /** The options, the clock, the objects and the running timers. */
  snapshot(): FleetSnapshot {
    return this.#run("snapshot");
  }

  /** Calls `listener` with each change of a taint and each step of an eviction. Returns what ends that. */
  subscribe(listener: (event: FleetEvent) => void): () => void {
    return listen(this.#subscribers, listener);
  }

  /** Calls `listener` with each change to a stored object. Returns what ends that. */
  watch(listener: (event: WatchEvent) => void): () => void {
    return listen(this.#watchers, listener);
  }

  /** Frees the fleet now, and not when it is collected. */
  dispose(): void {
    this.#handle?.free();
    this.#handle = undefined;
    this.#subscribers.clear();
    this.#watchers.clear();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #run<T>(operation: string, args: object = {}, input?: [Input]): T {
    return this.#ask<T>(operation, args, input)[0];
  }

  #ask<T>(operation: string, args: object, input?: [Input]): Answer<T> {
    const run: Request<T>["run"] = (engine, request) => {
      if (!this.#handle) throw failure("disposed", "This Fleet has been disposed.");
      if (this.#engine.deref() !== engine) throw failure("disposed", "This Fleet was lost when the engine stopped.");
      return this.#handle.run(operation, request);
    };
    const answer = call<Answer<T>>(
      operation,
      { ...args, watched: this.#watchers.size > 0 },
      { ...(input && { input }), whole: true, run },
    );
    const [events, changes] = answer[1];
    const isOutermost = this.#deliveries.length === 0;
    for (const { type, object } of changes) this.#queue(this.#watchers, () => ({ type, object: JSON.parse(object) }));
    for (const event of events) this.#queue(this.#subscribers, () => structuredClone(event));
    if (isOutermost) this.#deliver();
    return answer;
  }

  #queue<T>(listeners: Set<(event: T) => void>, copy: () => T): void {
    for (const listener of listeners) this.#deliveries.push(() => listeners.has(listener) && listener(copy()));
  }

  /** A listener that throws keeps no other from being told. The write stands, and the first error is thrown after. */
  #deliver(): void {
    const errors: unknown[] = [];
    for (const delivery of this.#deliveries) {
      try {
        delivery();
      } catch (error) {
        errors.push(error);
      }
    }
    this.#deliveries = [];
    if (errors.length > 0) throw errors[0];
  }
}

function oneObject<T>(value: T): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw new TypeError("expected one object");
  return value;
}

/** A slip here would turn a rehearsal into a write. */
function writeOptions(options: WriteOptions = {}): WriteOptions {
  const { dryRun = false, ...others } = oneObject(options);
  if (typeof dryRun !== "boolean" || Object.keys(others).length > 0) {
    throw new TypeError("options: expected { dryRun: boolean }");
  }
  return { dryRun };
}

function listen<T>(listeners: Set<(event: T) => void>, listener: (event: T) => void): () => void {
  if (typeof listener !== "function") throw new TypeError("listener: expected a function");
  const own = (event: T) => listener(event);
  listeners.add(own);
  return () => void listeners.delete(own);
}
