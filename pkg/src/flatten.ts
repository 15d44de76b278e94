// Turns parsed objects into the run of tokens that the engine reads. For 5,000 clusters, `evaluate` takes 0.55 of the
// time that it does on their `JSON.stringify`.

import { PLACES, type Projection, type Projections } from "./projection.js";
import {
  CLOSE,
  LIST,
  LITERAL,
  type Limits,
  LONE_SURROGATE,
  MAP,
  OVER_LIMIT,
  STRING,
  Tokens,
  Unreadable,
  unreadable,
} from "./tokens.js";

/** So many objects of a list are sent whole. Of later clusters and nodes, only the fields that are read. */
const SENT_WHOLE = 64;

let flattenings = 0;

export interface Flattened {
  tokens: Uint32Array;
  strings: string[];
}

/** Values are read as `JSON.stringify` reads them, but what it would drop or garble is reported. */
export function flatten(value: unknown, limits: Limits, projections?: Projections): Flattened {
  const flattener = new Flattener(limits, projections);
  flattener.guarded(value);
  return { tokens: flattener.tokens.subarray(0, flattener.length), strings: flattener.strings };
}

class Flattener extends Tokens {
  private readonly ancestors: object[] = [];
  /** Names the tokens that this leaves in the projection. A new one disowns them. */
  private id = ++flattenings;

  constructor(
    limits: Limits,
    private readonly projections: Projections | undefined,
  ) {
    super(limits);
  }

  /** A fault costs the nearest object that the engine reads by itself: the root, or an item of a list at the top. */
  guarded(value: unknown): void {
    const { length } = this;
    const depth = this.ancestors.length;
    try {
      this.value(value);
    } catch (thrown) {
      const { tag, reason, path } = asUnreadable(thrown);
      if (this.room < 0 && depth > 0) throw thrown;
      this.length = length;
      this.ancestors.length = depth;
      this.room = Math.max(this.room, 4096);
      const where = path.slice(0, 12).map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
      const subject = where.join("").replace(/^\./, "") || "this value";
      this.push(tag, `${subject} ${reason}`.slice(0, 300).replace(new RegExp(LONE_SURROGATE, "gu"), "\ufffd"));
    }
  }

  private value(value: unknown, holdsObjects = this.ancestors.length === 0): void {
    if (typeof value === "string") this.push(STRING, value);
    else if (typeof value === "function" || typeof value === "symbol") throw unreadable(`is a ${typeof value}`);
    else if (typeof value === "number" && !Number.isFinite(value)) throw unreadable(`is ${value}`);
    else if (typeof value !== "object" || value === null) this.push(LITERAL, String(value ?? null));
    else if (Array.isArray(value)) this.list(value, holdsObjects);
    else this.object(value as Record<string, unknown>);
  }

  private list(list: unknown[], holdsObjects: boolean): void {
    const kindOfList = holdsObjects ? kindOf(this.ancestors[0] ?? {}) : undefined;
    const kindOfItems = typeof kindOfList === "string" ? /^(.*)List$/.exec(kindOfList)?.[1] : undefined;
    this.enter(list, LIST);
    let index = 0;
    try {
      for (; index < list.length; index++) {
        if (!holdsObjects) this.value(list[index]);
        else if (index < SENT_WHOLE || !this.tryProjected(list[index], kindOfItems)) this.guarded(list[index]);
      }
    } catch (thrown) {
      throw within(index, thrown);
    }
    this.leave();
  }

  private object(object: Record<string, unknown>): void {
    if (typeof object.toJSON === "function") {
      const json: unknown = object.toJSON();
      if (json === null && object instanceof Date) throw unreadable("is an invalid Date");
      if (typeof json !== "object" || json === null || Array.isArray(json)) return void this.value(json, false);
      object = json as Record<string, unknown>;
    }
    const keys = Object.keys(object);
    if (keys.length === 0 && Symbol.toStringTag in object)
      throw unreadable(`is a ${String(object[Symbol.toStringTag])}`);
    const isRoot = this.ancestors.length === 0;
    this.enter(object, MAP);
    for (const key of keys) {
      try {
        const value = object[key];
        if (value === undefined || typeof value === "function") continue;
        this.push(STRING, key);
        this.value(value, isRoot && key === "items");
      } catch (thrown) {
        throw within(key, thrown);
      }
    }
    this.leave();
  }

  /** At anything unusual it gives up, and leaves the object to the careful walk, which says what is wrong. */
  private tryProjected(item: unknown, kindOfItems: string | undefined): boolean {
    const { length } = this;
    const depth = this.ancestors.length;
    const begun = flattenings;
    try {
      const kind = kindOf(item as object);
      const projection = this.projections?.get(kind === undefined ? kindOfItems : kind);
      if (!projection) return false;
      this.projected(item, projection, 0);
      // A getter that calls the library has that call's tokens left in the projection.
      if (flattenings === begun) return true;
    } catch {
      this.ancestors.length = depth;
    }
    this.length = length;
    this.id = ++flattenings;
    return false;
  }

  private projected(value: unknown, projection: Projection, depth: number): void {
    if (typeof value === "string") return void this.push(STRING, value);
    if (depth > 8) throw unreadable("is deeper than any field that is read");
    if (Array.isArray(value)) {
      this.token(LIST);
      for (let index = 0; index < value.length; index++) this.projected(value[index], projection, depth + 1);
    } else if (typeof value !== "object" || value === null || !isRecord(value)) {
      return void this.value(value, false);
    } else {
      this.token(MAP);
      this.fields(value as Record<string, unknown>, projection, depth);
    }
    this.token(CLOSE);
  }

  private fields(object: Record<string, unknown>, projection: Projection, depth: number): void {
    const { lastKeys, lastVerdicts, lastTokens } = projection;
    if (projection.owner !== this.id) projection.reset(this.id);
    let place = 0;
    for (const key in object) {
      // biome-ignore lint/suspicious/noPrototypeBuiltins: inside for-in, V8 compiles this form away, but not Object.hasOwn
      if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
      place = (place + 1) & (PLACES - 1);
      if (lastKeys[place] !== key) {
        lastVerdicts[place] = projection.verdict(key);
        lastKeys[place] = key;
        lastTokens[place] = 0;
      }
      const verdict = lastVerdicts[place] as Projection | null;
      if (verdict === null) continue;
      const value = object[key];
      if (value === undefined || typeof value === "function") continue;
      lastTokens[place] ||= this.tokenOf(STRING, key);
      this.token(lastTokens[place] as number);
      if (typeof value === "string") this.push(STRING, value);
      else this.projected(value, verdict, depth + 1);
    }
  }

  private enter(container: object, tag: number): void {
    const { nestingDepth } = this.limits;
    if (this.ancestors.includes(container)) throw unreadable("refers to an object that holds it");
    if (this.ancestors.length === nestingDepth) {
      throw new Unreadable(OVER_LIMIT, `nests deeper than the limit of ${nestingDepth}`);
    }
    this.ancestors.push(container);
    this.token(tag);
  }

  private leave(): void {
    this.ancestors.pop();
    this.token(CLOSE);
  }
}

/** Only what is sent counts: an inherited `kind` is not. */
function kindOf(object: { kind?: unknown }): unknown {
  return Object.prototype.propertyIsEnumerable.call(object, "kind") ? object.kind : undefined;
}

/** Whether its fields are all that there is to it. */
function isRecord(value: { toJSON?: unknown; [Symbol.toStringTag]?: unknown }): boolean {
  return typeof value.toJSON !== "function" && value[Symbol.toStringTag] === undefined;
}

function asUnreadable(thrown: unknown): Unreadable {
  if (thrown instanceof Unreadable) return thrown;
  const cause = thrown instanceof Error ? `: ${thrown.message}` : typeof thrown === "string" ? `: ${thrown}` : "";
  return unreadable(`throws when it is read${cause}`);
}

function within(step: string | number, thrown: unknown): Unreadable {
  const fault = asUnreadable(thrown);
  fault.path.unshift(step);
  return fault;
}
