// Turns parsed objects into the run of tokens that the engine reads. `src/read/syntax/flattened.rs` is the other half.

import type { Projection } from "./projection.js";

const LITERAL = 0;
const STRING = 1;
const MAP = 2;
const LIST = 3;
const CLOSE = 4;
const UNREADABLE = 5;
const OVER_LIMIT = 6;

/** So many objects of a list are sent whole. Of later clusters and nodes, only the fields that are read. */
const SENT_WHOLE = 64;

let flattenings = 0;

export interface Limits {
  sourceBytes: number;
  nestingDepth: number;
}

export interface Flattened {
  tokens: Uint32Array;
  strings: string[];
}

/** Ends the walk through one object of the input. */
class Unreadable {
  readonly path: (string | number)[] = [];
  constructor(
    readonly tag: number,
    readonly reason: string,
  ) {}
}

const LONE_SURROGATE = /\p{Surrogate}/u;

export function hasLoneSurrogate(text: string): boolean {
  const { isWellFormed } = text as { isWellFormed?: () => boolean };
  return isWellFormed ? !isWellFormed.call(text) : LONE_SURROGATE.test(text);
}

/** Values are read as `JSON.stringify` reads them, but what it would drop or garble is reported. */
export function flatten(value: unknown, limits: Limits, projection?: Projection): Flattened {
  const flattener = new Flattener(limits, projection);
  flattener.guarded(value);
  return { tokens: flattener.tokens.subarray(0, flattener.length), strings: flattener.strings };
}

class Flattener {
  tokens = new Uint32Array(256);
  length = 0;
  readonly strings: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly ancestors: object[] = [];
  /** In the bytes that the engine needs. Shared parts count each time, so that they cannot multiply without bound. */
  private room: number;

  private readonly id = ++flattenings;

  constructor(
    private readonly limits: Limits,
    private readonly projection: Projection | undefined,
  ) {
    this.room = limits.sourceBytes;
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
    const kindOfList = holdsObjects ? (this.ancestors[0] as { kind?: unknown } | undefined)?.kind : undefined;
    const kindOfItems = typeof kindOfList === "string" ? kindOfList.slice(0, -"List".length) : undefined;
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
    const { length, projection } = this;
    const depth = this.ancestors.length;
    try {
      if (!projection?.covers((item as { kind?: unknown }).kind ?? kindOfItems)) return false;
      this.projected(item, projection, 0);
      return true;
    } catch {
      this.length = length;
      this.ancestors.length = depth;
      return false;
    }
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
    if (projection.owner !== this.id) [projection.owner, lastKeys.length] = [this.id, 0];
    let place = 0;
    for (const key in object) {
      // biome-ignore lint/suspicious/noPrototypeBuiltins: inside for-in, V8 compiles this form away, but not Object.hasOwn
      if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
      if (lastKeys[place] !== key) {
        const verdict = projection.verdict(key);
        lastTokens[place] = verdict ? this.tokenOf(STRING, key) : 0;
        lastVerdicts[place] = verdict;
        lastKeys[place] = key;
      }
      const verdict = lastVerdicts[place++];
      if (!verdict) continue;
      const value = object[key];
      if (value === undefined || typeof value === "function") continue;
      this.token(lastTokens[place - 1] as number);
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

  private push(tag: number, text: string): void {
    this.room -= text.length;
    this.token(this.tokenOf(tag, text));
  }

  private tokenOf(tag: number, text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) {
      if (hasLoneSurrogate(text)) throw unreadable("holds a lone surrogate, which is no text");
      number = this.strings.push(text) - 1;
      this.numbers.set(text, number);
    }
    return (number << 3) | tag;
  }

  private token(token: number): void {
    this.room -= 16;
    if (this.room < 0) {
      throw new Unreadable(OVER_LIMIT, `takes this source past the limit of ${this.limits.sourceBytes >> 20} MiB`);
    }
    if (this.length === this.tokens.length) {
      const tokens = new Uint32Array(this.length * 2);
      tokens.set(this.tokens);
      this.tokens = tokens;
    }
    this.tokens[this.length++] = token;
  }
}

/** Whether its fields are all that there is to it. */
function isRecord(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype || !("toJSON" in value || Symbol.toStringTag in value);
}

function unreadable(reason: string): Unreadable {
  return new Unreadable(UNREADABLE, reason);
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
