// Files beside live objects. A file's object comes later, and so takes the place of its live namesake.

import { type Diagnostic, type Inspected, inspect, kinds, type Ref } from "kubetaint";
import { note } from "../repository/notes.js";
import type { SourceFile } from "../repository/source.js";

interface LiveObject {
  metadata: Omit<Ref, "kind">;
  status?: object;
}

const isLive = ({ origin }: SourceFile) => origin === "live";
const keyOf = ({ kind, namespace = "default", name }: Ref) => `${kind}/${namespace}/${name}`;
const itemsOf = ({ text }: SourceFile): LiveObject[] => JSON.parse(new TextDecoder().decode(text)).items;
const listOf = (items: object[]) => new TextEncoder().encode(JSON.stringify({ apiVersion: "v1", kind: "List", items }));
const objectsIn = (files: SourceFile[], manifests = false) =>
  files.length > 0 ? inspect(files, { manifests }).objects : [];

/** The files over the live objects. As with `kubectl apply`, a cluster or node that has no status keeps the live one. */
export function applied(live: SourceFile[], files: SourceFile[]): SourceFile[] {
  if (live.length === 0) return files;
  const lacksStatus = ({ role, conditions }: Inspected) => role === "target" && conditions.length === 0;
  const bare = objectsIn(files).some(lacksStatus) ? objectsIn(files, true).filter(lacksStatus) : [];
  const completed = live.flatMap((source) => {
    const own = bare.filter(({ ref }) => ref.kind === source.itemKind);
    if (own.length === 0) return [];
    const statuses = new Map(itemsOf(source).map(({ metadata, status }) => [metadata.name, status]));
    return own.flatMap(({ ref, manifest }) =>
      statuses.has(ref.name) ? [{ ...manifest, status: statuses.get(ref.name) }] : [],
    );
  });
  const merged: SourceFile = { file: "manifests with their live status", text: listOf(completed), origin: "live" };
  return [...live, ...files, ...(completed.length > 0 ? [merged] : [])];
}

/** The objects that are in `before` and not in `after`. */
export function deletedBetween(before: SourceFile[], after: SourceFile[]): Inspected[] {
  const kept = new Set(objectsIn(after).map(({ ref }) => keyOf(ref)));
  return objectsIn(before).filter(({ ref }) => !kept.has(keyOf(ref)));
}

export function without(live: SourceFile[], deleted: Inspected[]): SourceFile[] {
  const keys = new Set(deleted.map(({ ref }) => keyOf(ref)));
  return live.map((source) => {
    const { itemKind: kind = "" } = source;
    if (!deleted.some(({ ref }) => ref.kind === kind)) return source;
    return {
      ...source,
      text: listOf(itemsOf(source).filter(({ metadata }) => !keys.has(keyOf({ ...metadata, kind })))),
    };
  });
}

/** `kubectl apply -n` would put them in that namespace. */
export function namespaceNotes(files: SourceFile[], namespace: string | undefined): Diagnostic[] {
  if (namespace === undefined || namespace === "default") return [];
  const namespaced = new Set(kinds().flatMap((known) => (known.namespaced ? [known.kind] : [])));
  const stray = objectsIn(files).find(({ ref }) => namespaced.has(ref.kind) && ref.namespace === undefined);
  const message = `${stray?.ref.kind} ${stray?.ref.name} has no namespace, so it is taken to be in default and not in ${namespace}`;
  return stray ? [{ ...note("warning", "namespace-not-applied", message), file: stray.file }] : [];
}

const isRepeat = ({ code }: Diagnostic) => code === "duplicate-object";
const placeOf = ({ file, line }: Diagnostic) => `${file}:${line}`;

/** A file is there to replace live objects and those of a snapshot, so only what one part repeats is a fault. */
export function withoutReplacements(diagnostics: Diagnostic[], ...inputs: SourceFile[][]): Diagnostic[] {
  if (!diagnostics.some(isRepeat)) return diagnostics;
  const groups = inputs.flatMap((sources) => {
    const files = sources.filter((source) => !isLive(source));
    const parts = [...new Set(files.map(({ part }) => part))];
    return parts.map((own) => files.filter(({ part }) => part === undefined || part === own));
  });
  if (groups.length <= inputs.length && !inputs.flat().some(isLive)) return diagnostics;
  const repeats = new Set(groups.flatMap((files) => inspect(files).diagnostics.filter(isRepeat).map(placeOf)));
  return diagnostics.filter((found) => !isRepeat(found) || repeats.has(placeOf(found)));
}
