// Applies the changes of a remedy to the text, as `kubectl` and a rollout would apply them to a cluster.

import { type Inspected, inspect, type ObjectChange } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import { isMap as isMapNode, parseDocument, stringify } from "yaml";
import { isMap, isSame } from "../data.js";
import { joinDocuments, type Sources } from "../documents.js";
import { Addition, descend, end, fill, lineEnd, lineStart, type Path, splice, start } from "./insertion.js";
import { editObject, meaningOf, removeObject } from "./object.js";

const merged = (value: unknown, patch: unknown): unknown => {
  if (!isMap(patch)) return patch ?? undefined;
  const old = isMap(value) ? value : {};
  return { ...old, ...Object.fromEntries(Object.entries(patch).map(([key, own]) => [key, merged(old[key], own)])) };
};

/** A merge patch, field by field. */
function patched(text: string, patch: unknown, path: Path = []): string {
  if (isMap(patch))
    return Object.entries(patch).reduce((own, [key, inner]) => patched(own, inner, [...path, key]), text);
  const [document, name] = [parseDocument(text, { uniqueKeys: false }), path.at(-1) ?? ""];
  const [parent, addition] = [document.getIn(path.slice(0, -1), true), Addition.to(text, patch)];
  const at = isMapNode(parent) ? parent.items.findIndex(({ key }) => String(key) === name) : -1;
  if (!isMapNode(parent) || at < 0) return patch === null ? text : String(descend(text, document, path, addition));
  if (patch !== null) return fill(text, parent, name, addition);
  const [previous, own, next] = [at - 1, at, at + 1].map((place) => parent.items[place]);
  if (next) return splice(text, start(own?.key), start(next.key));
  if (parent.flow) return splice(text, previous ? end(previous.value) : start(own?.key), end(own?.value));
  if (!previous) return splice(text, start(own?.key), text.slice(0, end(own?.value)).trimEnd().length, "{}");
  return splice(text, lineStart(text, start(own?.key)) - 1, lineEnd(text, end(own?.value)));
}

function find(objects: Inspected[], label: string): Inspected {
  const found = objects.find(({ ref }) => formatWorkload(ref) === label);
  if (!found) throw new Error(`${label} is not in the input`);
  return found;
}

export function applyChanges({ sources, changes }: { sources: Sources; changes: ObjectChange[] }): Sources {
  const expected = meaningOf(sources);
  let edited = sources;
  for (const change of changes) {
    if (change.type === "create") continue;
    const label = formatWorkload(change.object);
    edited = editObject(edited, find(inspect(edited).objects, label), (text) => patched(text, change.patch));
    expected.set(label, merged(expected.get(label), change.patch));
    // Where the new pods land is not known, so the old ones must not stand for them.
    const replaced = inspect(edited).objects.filter(({ owner }) => owner && formatWorkload(owner) === label);
    edited = replaced.reduceRight(removeObject, edited);
    for (const { ref } of replaced) expected.delete(formatWorkload(ref));
  }
  if (!isSame([...meaningOf(edited)], [...expected]))
    throw new Error("more would change than is meant, as through a YAML alias");
  const created = changes.flatMap((own) => (own.type === "create" ? stringify(own.manifest, { version: "1.1" }) : []));
  return edited.map((own) =>
    own.file === "Policies" ? { ...own, text: [own.text, ...created].reduce(joinDocuments) } : own,
  );
}

/** Why each cannot be applied, by its JSON, or nothing. Only the object's own text is tried, which is quick. */
export function hindrances({ sources, all }: { sources: Sources; all: ObjectChange[][] }): Map<string, string> {
  const { objects } = inspect(sources);
  const why = (changes: ObjectChange[]): string => {
    try {
      for (const own of changes)
        if (own.type === "patch")
          editObject(sources, find(objects, formatWorkload(own.object)), (text) => patched(text, own.patch));
      return "";
    } catch (error) {
      return (error as Error).message;
    }
  };
  return new Map(all.map((changes) => [JSON.stringify(changes), why(changes)]));
}
