// Sets a condition in YAML or JSON text, and leaves every other character as it was.

import type { Flip } from "kubetaint/element";
import { type Document, isAlias, isMap, isScalar, isSeq, type YAMLMap, type YAMLSeq } from "yaml";
import {
  Addition,
  append,
  descend,
  end,
  lineEnd,
  lineStart,
  type Path,
  refuseAlias,
  splice,
  start,
} from "../edit/insertion.js";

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
export function rewrite(text: string, document: Document, path: Path, { condition, status }: Flip): string {
  const addition = Addition.to(text, [{ type: condition, status }]);
  const found = descend(text, document, path, addition);
  if (typeof found === "string") return status === "absent" ? text : found;
  const { node, key } = found;
  if (isMap(node) && node.get("type") === condition && status !== "absent") return setStatus(text, node, status);
  if (!isSeq(node)) throw new Error("its conditions are not written as a list. Edit it by hand");
  const matches = node.items.filter((item): item is YAMLMap => {
    const own = isAlias(item) ? item.resolve(document) : item;
    if (isMap(own) && !own.has("type")) refuseAlias(own);
    return isMap(own) && own.get("type") === condition;
  });
  if (status === "absent") return matches[0] ? remove(text, node, node.items.indexOf(matches[0]), key) : text;
  if (matches.length === 0) return append(text, node, addition);
  matches.forEach(refuseAlias);
  return matches.map((match) => setStatus(text, match, status)).find((edited) => edited !== text) ?? text;
}
