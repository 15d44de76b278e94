// Leaves of each object the fields that results depend on. Endpoints, secrets and container settings go.

import { type FleetObject, kinds } from "kubetaint";
import { type FieldTree, hasKey, treeOf } from "../field-tree.js";

/** In the order to write them, ahead of the others. */
const FIRST = ["apiVersion", "kind", "metadata.name", "metadata.namespace", "spec"];

/** Undefined for a map that has lost all its fields. One that was empty stays, as `{}` may select everything. */
function keep(value: unknown, tree: FieldTree): unknown {
  if (typeof value !== "object" || value === null) return value ?? undefined;
  if (Array.isArray(value)) return value.map((item) => keep(item, tree) ?? {});
  const kept = [
    ...[...tree.fields].map(([name, inner]) => [name, keep((value as Record<string, unknown>)[name], inner)]),
    ...Object.entries(value).filter(([key]) => hasKey(tree, key)),
  ].filter(([, part]) => part !== undefined);
  return kept.length > 0 || Object.keys(value).length === 0 ? Object.fromEntries(kept) : undefined;
}

export function trim(objects: FleetObject[]): unknown[] {
  const trees = new Map(kinds().map(({ kind, fields }) => [kind, treeOf([...FIRST, ...fields])]));
  return objects.map((object) => keep(object, trees.get(object.kind) ?? treeOf(FIRST)));
}
