// Edits of YAML or JSON text that leave every other character as it was.

import type { Flip } from "kubetaint/element";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, type YAMLMap, type YAMLSeq } from "yaml";

type Collection = YAMLMap | YAMLSeq;

const start = (node: unknown): number => (node as Node).range?.[0] ?? 0;
const end = (node: unknown): number => (node as Node).range?.[1] ?? 0;
const splice = (text: string, from: number, to: number, insert = ""): string =>
  text.slice(0, from) + insert + text.slice(to);
const lineStart = (text: string, at: number): number => text.lastIndexOf("\n", at - 1) + 1;
const indentAt = (text: string, at: number): string => " ".repeat(at - lineStart(text, at));

/** The end of the last line that holds some of the text before `at`. */
function lineEnd(text: string, at: number): number {
  const found = text.indexOf("\n", text.slice(0, at).trimEnd().length);
  return found < 0 ? text.length : found;
}

function refuseAlias(node: unknown): void {
  const merges = isMap(node) && node.has("<<");
  if (isAlias(node) || merges) throw new Error("it comes through a YAML alias. Edit it by hand");
}

/** A new condition, inside the keys that are missing above it. */
class Addition {
  constructor(
    readonly keys: string[],
    readonly flip: Flip,
    readonly json: boolean,
  ) {}

  #fields(): string[] {
    const { condition, status } = this.flip;
    const plain = !this.json && /^[A-Z][\w./-]{5,}$|^Ready$/.test(condition);
    return [
      `${this.#key("type")} ${plain ? condition : JSON.stringify(condition)}`,
      `${this.#key("status")} "${status}"`,
    ];
  }

  #key(name: string): string {
    return this.json ? `"${name}":` : `${name}:`;
  }

  /** An entry of a flow collection. */
  flow([key, ...rest] = this.keys): string {
    return key ? `${this.#key(key)} ${this.value(rest)}` : `{ ${this.#fields().join(", ")} }`;
  }

  /** A flow collection with that one entry. */
  value(keys = this.keys): string {
    return keys.length > 0 ? `{ ${this.flow(keys)} }` : `[${this.flow(keys)}]`;
  }

  /** An entry of a block collection, after a line break. */
  block(indent: string, [key, ...rest] = this.keys): string {
    if (key) return `\n${indent}${key}:${this.block(`${indent}  `, rest)}`;
    return `\n${indent}- ${this.#fields().join(`\n${indent}  `)}`;
  }
}

function append(text: string, node: Collection, addition: Addition): string {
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

function remove(text: string, list: YAMLSeq, at: number, key: unknown): string {
  const [before, item, after] = [list.items[at - 1], list.items[at], list.items[at + 1]];
  if (list.flow) {
    if (!before && !after) return splice(text, start(list), end(list), "[]");
    if (!after) return splice(text, end(before), end(item));
    const gap = /^\s*,\s*/.exec(text.slice(end(item), start(after)))?.[0] ?? text.slice(end(item), start(after));
    return splice(text, start(item), end(item) + gap.length);
  }
  const from = lineStart(text, text.lastIndexOf("-", start(item) - 1));
  const rest = splice(text, from, lineEnd(text, end(item)) + 1);
  if (before || after || !key) return rest;
  const colon = text.indexOf(":", end(key)) + 1;
  return splice(rest, colon, colon, " []");
}

function setStatus(text: string, condition: YAMLMap, status: string): string {
  const old = condition.get("status", true);
  refuseAlias(old);
  if (!isScalar(old) || start(old) === end(old)) throw new Error("the condition has no status. Edit it by hand");
  if (old.value === status) return text;
  const quote = old.type === "QUOTE_SINGLE" ? "'" : '"';
  return splice(text, start(old), end(old), quote + status + quote);
}

/** One step towards the flip, in the conditions at `path`. When none is left, the text comes back as it was. */
export function rewrite(text: string, document: Document, path: (string | number)[], flip: Flip): string {
  if (document.errors.length > 0) throw new Error("its YAML is too unusual to edit safely. Edit it by hand");
  const { condition, status } = flip;
  let node: unknown = document.contents;
  if (!node) return text;
  let key: unknown;
  const json = /^[[{\s]+"/.test(text.slice(start(node)));
  const addition = (depth: number) => new Addition(path.slice(depth).map(String), flip, json);

  for (const [depth, name] of path.entries()) {
    const parent = node as Collection;
    if (isAlias(node) || !parent.has(name)) {
      refuseAlias(node);
      return status === "absent" ? text : append(text, parent, addition(depth));
    }
    node = parent.get(name, true);
    if (!isMap(parent)) continue;
    key = parent.items.find((pair) => pair.value === node)?.key;
    if (!isNode(node) || isScalar(node) || (!isAlias(node) && (node as Collection).items.length === 0)) {
      return status === "absent" ? text : fill(text, parent, name, addition(depth + 1));
    }
  }

  refuseAlias(node);
  if (isMap(node) && node.get("type") === condition && status !== "absent") return setStatus(text, node, status);
  if (!isSeq(node)) throw new Error("its conditions are not written as a list. Edit it by hand");
  const matches = node.items.filter((item): item is YAMLMap => {
    const own = isAlias(item) ? item.resolve(document) : item;
    if (isMap(own) && !own.has("type")) refuseAlias(own);
    return isMap(own) && own.get("type") === condition;
  });
  if (status === "absent") return matches[0] ? remove(text, node, node.items.indexOf(matches[0]), key) : text;
  if (matches.length === 0) return append(text, node, addition(path.length));
  matches.forEach(refuseAlias);
  return matches.map((match) => setStatus(text, match, status)).find((edited) => edited !== text) ?? text;
}
