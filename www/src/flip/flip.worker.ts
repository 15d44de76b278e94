import { inspect, parseYaml } from "kubetaint";
import type { Flip } from "kubetaint/element";
import { parseDocument } from "yaml";
import { isSame } from "../data.js";
import { difference, type Replacement } from "../editor/difference.js";
import type { File } from "../store.js";
import { locate } from "./locate.js";
import { rewrite } from "./rewrite.js";

interface Question {
  sources: { file: File; text: string }[];
  flip: Flip;
}

/** The data of `text` with the flip made, and no alias to carry it further. */
function expected(text: string, path: (string | number)[], { condition, status }: Flip): unknown {
  const documents = parseYaml(text);
  const keys = [0, ...path];
  let owner = documents as unknown as Record<string | number, unknown>;
  for (const key of keys.slice(0, -1)) {
    owner[key] ??= {};
    owner = owner[key] as typeof owner;
  }
  const key = keys.at(-1) ?? 0;
  const all = (owner[key] ?? []) as { type?: string }[];
  if (!Array.isArray(all)) owner[key] = { ...(all as object), status };
  else if (status === "absent") owner[key] = all.filter((item) => item?.type !== condition);
  else if (!all.some((item) => item?.type === condition)) owner[key] = [...all, { type: condition, status }];
  else owner[key] = all.map((item) => (item?.type === condition ? { ...item, status } : item));
  return documents;
}

const namesOf = (text: string): string =>
  inspect(text)
    .objects.map(({ ref }) => ref.kind + ref.name)
    .join();

/** The edit that makes a flip, if one is needed. It throws the reason when the text cannot take it. */
export function editFor({ sources, flip }: Question): { file: File; replacement: Replacement } | undefined {
  const { file, offset, text, path } = locate(sources, flip.target);
  const step = (from: string) => rewrite(from, parseDocument(from, { uniqueKeys: false }), path, flip);
  // A condition that is reported twice takes two steps.
  let edited = text;
  for (let next = step(text); next !== edited; next = step(edited)) edited = next;
  if (edited === text) return undefined;
  if (namesOf(edited) !== namesOf(text)) {
    throw new Error("without a kind and a name, it would no longer be read as the same cluster or node");
  }
  if (!isSame(parseYaml(edited), expected(text, path, flip))) {
    throw new Error("a YAML alias shares this text, so more would change. Edit it by hand");
  }
  const { from, to, insert } = difference(text, edited);
  return { file, replacement: { from: offset + from, to: offset + to, insert } };
}
