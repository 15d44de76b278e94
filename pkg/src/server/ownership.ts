// `metadata.managedFields`: who owns which field, and server-side apply, which rests on that.

import type { FleetObject } from "kubetaint";
import { changedFields, dropFields, fieldsOf, formatField, fromFieldsV1, mergeFields, toFieldsV1 } from "./fields.js";
import { isEqual, isMap, own } from "./json.js";
import { StatusError } from "./status.js";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

export interface Writer {
  manager: string;
  apiVersion: string;
  time: string;
  subresource: string | undefined;
}

interface Owner extends Writer {
  operation: string;
  fields: Set<string>;
}

function ownersOf(object: FleetObject | undefined): Owner[] {
  const entries = object?.metadata.managedFields;
  return (Array.isArray(entries) ? entries : [])
    .filter((entry) => isMap(entry) && isMap(entry.fieldsV1))
    .map(({ fieldsV1, ...entry }) => ({ ...entry, fields: new Set(fromFieldsV1(fieldsV1)) }));
}

function withOwners(object: FleetObject, owners: Owner[]): FleetObject {
  const managedFields = owners
    .filter(({ fields }) => fields.size > 0)
    .map(({ fields, ...entry }) => ({ ...entry, fieldsType: "FieldsV1", fieldsV1: toFieldsV1(fields) }));
  return { ...object, metadata: { ...object.metadata, managedFields } };
}

function ownerFor(owners: Owner[], writer: Writer, operation: string): Owner {
  const found = owners.find(
    (owner) =>
      owner.manager === writer.manager && owner.operation === operation && owner.subresource === writer.subresource,
  );
  const owner = found ?? { ...writer, operation, fields: new Set<string>() };
  if (!found) owners.push(owner);
  return owner;
}

function disown(owners: Owner[], isLost: (field: string) => boolean): void {
  for (const owner of owners) owner.fields = new Set([...owner.fields].filter((field) => !isLost(field)));
}

/** A write that is no apply takes the fields that it changes. It may also rewrite the owners, or clear them by `[{}]`. */
export function recordUpdate(live: FleetObject | undefined, next: FleetObject, writer: Writer): FleetObject {
  const given = ownersOf(next);
  const owners = given.length > 0 || isEqual(next.metadata.managedFields, [{}]) ? given : ownersOf(live);
  if (live && owners.length === 0) return withOwners(next, []);
  const after = fieldsOf(next);
  const changed = changedFields(fieldsOf(live), after);
  disown(owners, (field) => changed.has(field) || !after.has(field));
  const owner = ownerFor(owners, writer, "Update");
  for (const field of changed) owner.fields.add(field);
  if (changed.size > 0) owner.time = writer.time;
  return withOwners(next, owners);
}

/** What client-side `kubectl apply` last wrote. Server-side `kubectl apply` takes that over without a conflict. */
function lastApplied(live: FleetObject | undefined, { manager }: Writer): Map<string, unknown> | undefined {
  try {
    return manager === "kubectl"
      ? fieldsOf(JSON.parse(String(own(live?.metadata.annotations, LAST_APPLIED))))
      : undefined;
  } catch {
    return undefined;
  }
}

function refuseConflicts(others: Owner[], isContested: (field: string) => boolean): void {
  const causes = others.flatMap(({ manager, operation, apiVersion, fields }) => {
    const message = `conflict with ${JSON.stringify(manager)}${operation === "Update" ? ` using ${apiVersion}` : ""}`;
    return [...fields]
      .filter(isContested)
      .map((path) => ({ reason: "FieldManagerConflict", message, field: formatField(path) }));
  });
  if (causes.length === 0) return;
  const count = `${causes.length} conflict${causes.length > 1 ? "s" : ""}`;
  const listed = causes.map(({ message, field }) => `${message}: ${field}`).join("\n");
  throw new StatusError(409, "Conflict", `Apply failed with ${count}: ${listed}`, { causes });
}

export function apply(live: FleetObject | undefined, config: FleetObject, writer: Writer, force: boolean): FleetObject {
  const [owners, before] = [ownersOf(live), fieldsOf(live)];
  if (live && owners.length === 0) {
    const unknown = { ...writer, manager: "before-first-apply", subresource: undefined };
    ownerFor(owners, unknown, "Update").fields = new Set(before.keys());
  }
  const owner = ownerFor(owners, writer, "Apply");
  const others = owners.filter((other) => other !== owner);
  const applied = new Set(fieldsOf(config, true).keys());
  const kept = new Set([...applied, ...others.flatMap(({ fields }) => [...fields])]);
  const dropped = new Set([...owner.fields].filter((field) => !kept.has(field)));
  const next = dropFields(mergeFields(live, config), dropped, kept) as FleetObject;

  const after = fieldsOf(next);
  const changed = changedFields(before, after);
  const inherited = lastApplied(live, writer);
  const isInherited = (field: string) => inherited?.has(field) && isEqual(inherited.get(field), before.get(field));
  if (!force) refuseConflicts(others, (field) => changed.has(field) && before.has(field) && !isInherited(field));
  disown(others, (field) => changed.has(field) || !after.has(field));
  if (changed.size > 0 || before.size !== after.size) owner.time = writer.time;
  owner.fields = applied;
  if (inherited && isMap(next.metadata.annotations)) {
    const annotations = { ...(config.metadata.annotations as object), [LAST_APPLIED]: undefined };
    next.metadata.annotations[LAST_APPLIED] =
      `${JSON.stringify({ ...config, metadata: { ...config.metadata, annotations } })}\n`;
  }
  return withOwners(next, owners);
}
