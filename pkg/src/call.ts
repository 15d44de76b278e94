// What goes into one call of the engine: its inputs, and its other arguments.

import { flatten } from "./flatten.js";
import { type Engine, withEngine } from "./load/instance.js";
import { Projection, type Projections } from "./projection.js";
import { type Input, partsOf } from "./sources.js";
import { hasLoneSurrogate, type Limits } from "./tokens.js";
import { type Handle, Writer } from "./writer.js";

interface Started {
  engine: WeakRef<Engine>;
  limits: Limits;
  projections: Projections;
  encoder: TextEncoder;
}

let started: Started | undefined;

function start(engine: Engine): Started {
  if (started?.engine.deref() !== engine) {
    const facts = engine.start();
    const projections = new Map<string, Projection>();
    for (const [kind, paths] of facts.paths) {
      const isSuspect = (key: string) => withEngine((current) => current.isSuspect(kind, key));
      projections.set(kind, new Projection({ paths, isSuspect }));
    }
    started = { engine: new WeakRef(engine), limits: facts, projections, encoder: new TextEncoder() };
  }
  return started;
}

/** Runs `use` on an engine that is set up. */
export function call<T>(use: (engine: Engine) => T): T {
  return withEngine((engine) => {
    start(engine);
    return use(engine);
  });
}

/**
 * Writes `input` into the engine, and runs `use` on it. With `"taints"`, only the fields of clusters and nodes that
 * their taints depend on are sent.
 */
export function callWith<T>(input: Input, fields: "taints" | "all", use: (engine: Engine, input: Handle) => T): T {
  const parts = partsOf(input);
  return withEngine((engine) => {
    const { limits, projections, encoder } = start(engine);
    const handle = new engine.Input();
    try {
      const writer = new Writer(engine.memory, handle, encoder, limits);
      for (const part of parts) {
        if ("objects" in part)
          writer.objects(flatten(part.objects, limits, fields === "all" ? undefined : projections));
        else writer.source(part.text, part.file);
      }
      return use(engine, handle);
    } finally {
      handle.free();
    }
  });
}

/**
 * A copy of an argument as plain data. Whatever is thrown through the engine stops it, so a getter or a proxy of the
 * caller's must run here, and not while the engine reads.
 */
export function plain(name: string, value: unknown): unknown {
  const json = typeof value === "function" ? undefined : toJson(name, value, strictly);
  return json === undefined ? undefined : JSON.parse(json);
}

export function toJson(name: string, value: unknown, replacer?: typeof strictly): string | undefined {
  try {
    return JSON.stringify(value, replacer);
  } catch (cause) {
    throw new TypeError(`${name}: ${cause instanceof Error ? cause.message : "it throws when it is read"}`, { cause });
  }
}

/** Refuses what JSON would turn into null or an empty object. */
function strictly(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const refuse = (what: string) => new TypeError(`${key || "it"} is ${what}`);
  if (value === null && this[key] instanceof Date) throw refuse("an invalid Date");
  if (typeof value === "number" && !Number.isFinite(value)) throw refuse(String(value));
  if (typeof value === "symbol") throw refuse("a symbol");
  if (typeof value === "string" && hasLoneSurrogate(value)) throw refuse("no text: it holds a lone surrogate");
  if (typeof value === "object" && value !== null && Symbol.toStringTag in value && Object.keys(value).length === 0) {
    throw refuse(`a ${String(value[Symbol.toStringTag])}`);
  }
  return typeof value === "bigint" ? Number(value) : value;
}
