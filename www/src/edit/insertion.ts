// Adds items to a list in YAML or JSON text, and leaves every other character as it was.

import { type Document, isAlias, isMap, isNode, isScalar, type Node, type YAMLMap, type YAMLSeq } from "yaml";

export type Path = (string | number)[];
type Collection = YAMLMap | YAMLSeq;

export const start = (node: unknown): number => (node as Node).range?.[0] ?? 0;
export const end = (node: unknown): number => (node as Node).range?.[1] ?? 0;
export const splice = (text: string, from: number, to: number, insert = ""): string =>
  text.slice(0, from) + insert + text.slice(to);
export const lineStart = (text: string, at: number): number => text.lastIndexOf("\n", at - 1) + 1;
const indentAt = (text: string, at: number): string => " ".repeat(at - lineStart(text, at));

/** The end of the last line that holds some of the text before `at`. */
export function lineEnd(text: string, at: number): number {
  const found = text.indexOf("\n", text.slice(0, at).trimEnd().length);
  return found < 0 ? text.length : found;
}

export function refuseAlias(node: unknown): void {
  const merges = isMap(node) && node.has("<<");
  if (isAlias(node) || merges) throw new Error("it comes through a YAML alias. Edit it by hand");
}

/** What no version of YAML takes for anything but a string. */
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*$/i;

/** New items, inside the keys that are missing above them. */
export class Addition {
  constructor(
    readonly items: object[],
    readonly json: boolean,
    readonly keys: string[] = [],
  ) {}

  /** In the style of the text that it goes into. */
  static to(text: string, items: object[]): Addition {
    return new Addition(items, /^[[{\s]+"/.test(text));
  }

  within(path: Path): Addition {
    return new Addition(this.items, this.json, path.map(String));
  }

  #fields(item: object): string[] {
    // A status is always quoted, as most of its values must be.
    const write = (name: string, value: string) =>
      !this.json && name !== "status" && PLAIN.test(value) ? value : JSON.stringify(value);
    return Object.entries(item).map(([name, value]) => `${this.#key(name)} ${write(name, value)}`);
  }

  #key(name: string): string {
    return this.json ? `"${name}":` : `${name}:`;
  }

  /** Entries of a flow collection. */
  flow([key, ...rest] = this.keys): string {
    if (key) return `${this.#key(key)} ${this.value(rest)}`;
    return this.items.map((item) => `{ ${this.#fields(item).join(", ")} }`).join(", ");
  }

  /** A flow collection with just those. */
  value(keys = this.keys): string {
    return keys.length > 0 ? `{ ${this.flow(keys)} }` : `[${this.flow(keys)}]`;
  }

  /** Entries of a block collection, each after a line break. */
  block(indent: string, [key, ...rest] = this.keys): string {
    if (key) return `\n${indent}${key}:${this.block(`${indent}  `, rest)}`;
    return this.items.map((item) => `\n${indent}- ${this.#fields(item).join(`\n${indent}  `)}`).join("");
  }
}

export function append(text: string, node: Collection, addition: Addition): string {
  if (!node.flow) {
    const at = lineEnd(text, end(node));
    return splice(text, at, at, addition.block(indentAt(text, start(node))));
  }
  const last = isMap(node) ? node.items.at(-1) : { key: node.items.at(-1), value: node.items.at(-1) };
  if (!last?.key) return splice(text, start(node) + 1, start(node) + 1, addition.flow());
  const before = text.slice(lineStart(text, start(last.key)), start(last.key));
  const at = end(last.value ?? last.key);
  return splice(text, at, at, `,${before.trim() === "" ? `\n${before}` : " "}${addition.flow()}`);
}

/** Fills `key:`, `key: null`, `key: []` or `key: {}`, in the style of the map around it. */
function fill(text: string, map: YAMLMap, key: string | number, addition: Addition): string {
  const pair = map.items.find((item) => isScalar(item.key) && item.key.value === key);
  const colon = text.indexOf(":", end(pair?.key)) + 1;
  const to = start(pair?.value) === end(pair?.value) ? colon : end(pair?.value);
  if (map.flow) return splice(text, colon, to, ` ${addition.value()}`);
  const emptied = splice(text, colon, to);
  const at = lineEnd(emptied, colon);
  return splice(emptied, at, at, addition.block(`${indentAt(text, start(map))}  `));
}

/** For a list that has items. */
export function prepend(text: string, list: YAMLSeq, addition: Addition): string {
  if (list.flow) return splice(text, start(list.items[0]), start(list.items[0]), `${addition.flow()}, `);
  const indent = indentAt(text, start(list));
  return splice(text, start(list), start(list), `${addition.block(indent).trimStart()}\n${indent}`);
}

/** The value at `path` and its key. If there is none yet, or it is empty, the text with the addition made there. */
export function descend(
  text: string,
  document: Document,
  path: Path,
  addition: Addition,
): { node: unknown; key: unknown } | string {
  if (document.errors.length > 0 || !document.contents) {
    throw new Error("its YAML is too unusual to edit safely. Edit it by hand");
  }
  let node: unknown = document.contents;
  let key: unknown;
  for (const [depth, name] of path.entries()) {
    const parent = node as Collection;
    if (isAlias(node) || !parent.has(name)) {
      refuseAlias(node);
      return append(text, parent, addition.within(path.slice(depth)));
    }
    node = parent.get(name, true);
    if (!isMap(parent)) continue;
    key = parent.items.find((pair) => pair.value === node)?.key;
    if (!isNode(node) || isScalar(node) || (!isAlias(node) && (node as Collection).items.length === 0)) {
      return fill(text, parent, name, addition.within(path.slice(depth + 1)));
    }
  }
  refuseAlias(node);
  return { node, key };
}
