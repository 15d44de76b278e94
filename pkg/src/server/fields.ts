// An object as a set of fields, the unit of ownership. A field is its `FieldsV1` path, each step ending in a newline.

import { isEqual, isMap, type JsonMap, own, put } from "./json.js";

/** Stands for a map, or a list that is merged, whose members are fields of their own. */
const CONTAINER = Symbol();

const step = (name: string) => `${JSON.stringify(name)}\n`;
const pathOf = (...keys: string[]) => keys.map((key) => step(`f:${key}`)).join("");
const stepsOf = (path: string): string[] => JSON.parse(`[${path.trimEnd().replaceAll("\n", ",")}]`);

const SERVER_METADATA = [
  "name",
  "namespace",
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "managedFields",
];
const UNOWNED = new Set([
  ...["apiVersion", "kind", "metadata"].map((key) => pathOf(key)),
  ...SERVER_METADATA.map((key) => pathOf("metadata", key)),
]);
const ATOMIC_MAP = pathOf("spec", "targetClusters", "labelSelector");
/** Every other list is owned and replaced whole. */
const MERGED_LISTS = new Map<string, (item: unknown) => string>([
  [pathOf("metadata", "finalizers"), (item) => `v:${JSON.stringify(item)}`],
  [pathOf("metadata", "ownerReferences"), (item) => `k:${JSON.stringify({ uid: own(item, "uid") })}`],
]);

function membersOf(value: unknown, path: string): Map<string, unknown> | undefined {
  const nameOf = MERGED_LISTS.get(path);
  if (nameOf && Array.isArray(value)) return new Map(value.map((item) => [nameOf(item), item]));
  if (!isMap(value) || path === ATOMIC_MAP || path.includes('\n"k:')) return undefined;
  return new Map(Object.entries(value).map(([key, item]) => [`f:${key}`, item]));
}

function assemble(like: unknown, members: Map<string, unknown>): unknown {
  if (Array.isArray(like)) return [...members.values()];
  return Object.fromEntries([...members].map(([name, item]) => [name.slice(2), item]));
}

/** With `leavesOnly`, a container counts only when it is empty. */
export function fieldsOf(object: unknown, leavesOnly = false): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  const visit = (value: unknown, path: string) => {
    if (value === undefined) return;
    const members = membersOf(value, path);
    if (path && !UNOWNED.has(path) && !(leavesOnly && members?.size)) fields.set(path, members ? CONTAINER : value);
    if (path === pathOf("metadata") || !UNOWNED.has(path)) {
      for (const [name, item] of members ?? []) visit(item, path + step(name));
    }
  };
  visit(object, "");
  return fields;
}

/** The fields that `after` adds or changes. */
export function changedFields(before: Map<string, unknown>, after: Map<string, unknown>): Set<string> {
  return new Set([...after.keys()].filter((path) => !isEqual(before.get(path), after.get(path))));
}

export function mergeFields(live: unknown, applied: unknown, path = ""): unknown {
  const [members, incoming] = [membersOf(live, path), membersOf(applied, path)];
  if (!members || !incoming || Array.isArray(live) !== Array.isArray(applied)) return applied;
  for (const [name, item] of incoming) members.set(name, mergeFields(members.get(name), item, path + step(name)));
  return assemble(applied, members);
}

/** Removes the `dropped` fields, and each container that this empties unless it is `kept`. */
export function dropFields(value: unknown, dropped: Set<string>, kept: Set<string>, path = ""): unknown {
  const members = membersOf(value, path);
  if (!members?.size) return dropped.has(path) ? undefined : value;
  for (const [name, item] of members) {
    const rest = dropFields(item, dropped, kept, path + step(name));
    if (rest === undefined) members.delete(name);
    else members.set(name, rest);
  }
  return members.size > 0 || kept.has(path) ? assemble(value, members) : undefined;
}

/** As a conflict names it: `.spec.taints`. */
export const formatField = (path: string): string =>
  stepsOf(path)
    .map((name) => (name.startsWith("f:") ? `.${name.slice(2)}` : `[${name.slice(2)}]`))
    .join("");

export function toFieldsV1(fields: Set<string>): JsonMap {
  const root: JsonMap = {};
  for (const path of [...fields].sort()) {
    let [node, walked] = [root, ""];
    for (const name of stepsOf(path)) {
      if (fields.has(walked)) node["."] = {};
      if (!own(node, name)) put(node, name, {});
      [node, walked] = [node[name] as JsonMap, walked + step(name)];
    }
  }
  return root;
}

export function fromFieldsV1(node: unknown, path = ""): string[] {
  const entries = isMap(node) ? Object.entries(node) : [];
  if (entries.length === 0) return path ? [path] : [];
  return entries.flatMap(([name, inner]) =>
    name === "." ? fromFieldsV1({}, path) : fromFieldsV1(inner, path + step(name)),
  );
}
