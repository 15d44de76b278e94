// Adds to YAML or JSON text, and leaves every other character as it was.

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

/** A new value, or new items of a list, inside the keys that are missing above. */
export class Addition {
  constructor(
    readonly leaf: unknown,
    readonly json: boolean,
  ) {}

  /** In the style of the text that it goes into. */
  static to(text: string, leaf: unknown): Addition {
    return new Addition(leaf, /^[[{\s]+"/.test(text));
  }

  within(path: Path): Addition {
    return new Addition(
      path.reduceRight((inner, key) => ({ [key]: inner }), this.leaf),
      this.json,
    );
  }

  /** A status is always quoted, as most of its values must be. */
  #scalar(value: unknown, name = ""): string {
    return !this.json && name !== "status" && typeof value === "string" && PLAIN.test(value)
      ? value
      : JSON.stringify(value);
  }

  /** Entries of a flow collection. */
  flow(value = this.leaf): string {
    const entry = ([name, own]: [string, unknown]) =>
      `${Array.isArray(value) ? "" : `${this.#scalar(name)}: `}${this.value(own, name)}`;
    return Object.entries(value as object)
      .map(entry)
      .join(", ");
  }

  /** The same in its brackets. */
  value(value = this.leaf, name = ""): string {
    if (typeof value !== "object" || value === null) return this.#scalar(value, name);
    return Array.isArray(value) ? `[${this.flow(value)}]` : `{ ${this.flow(value)} }`;
  }

  /** What follows a colon or a dash: the entries of a block collection, each after a line break, or else a scalar. */
  block(indent: string, value = this.leaf, name = ""): string {
    const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
    const entry = ([key, own]: [string, unknown]) => {
      const inner = this.block(`${indent}  `, own, key);
      return `\n${indent}${Array.isArray(value) ? `- ${inner.trimStart()}` : `${this.#scalar(key)}:${inner}`}`;
    };
    return entries.length > 0 ? entries.map(entry).join("") : ` ${this.value(value, name)}`;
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

/** Gives a key another value, in the style of the map around it. */
export function fill(text: string, map: YAMLMap, key: string | number, addition: Addition): string {
  const pair = map.items.find((item) => isScalar(item.key) && item.key.value === key);
  const colon = text.indexOf(":", end(pair?.key)) + 1;
  const to = start(pair?.value) === end(pair?.value) ? colon : text.slice(0, end(pair?.value)).trimEnd().length;
  if (map.flow) return splice(text, colon, to, ` ${addition.value()}`);
  const emptied = splice(text, colon, to);
  const written = addition.block(`${indentAt(text, start(map))}  `);
  const at = written.startsWith("\n") ? lineEnd(emptied, colon) : colon;
  return splice(emptied, at, at, written);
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
