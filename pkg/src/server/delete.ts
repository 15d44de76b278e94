import type { Fleet, FleetObject } from "kubetaint";
import type { DeleteOptions } from "./options.js";
import type { Resource } from "./resources.js";
import { conflict } from "./status.js";

/** Deletes an object. If a finalizer holds it, returns it as it then is. */
export function remove(
  fleet: Fleet,
  resource: Resource,
  live: FleetObject,
  options: DeleteOptions,
): FleetObject | undefined {
  const { metadata } = live;
  for (const field of ["uid", "resourceVersion"] as const) {
    const wanted = options.preconditions[field];
    if (wanted == null || wanted === metadata[field]) continue;
    const why = `the ${field} in the precondition (${JSON.stringify(wanted)}) does not match that in record (${metadata[field]})`;
    throw conflict(resource, metadata.name, why);
  }
  if (metadata.deletionTimestamp) return live;

  const { finalizer } = options;
  const finalizers = [...new Set([...(metadata.finalizers ?? []), ...(finalizer ? [finalizer] : [])])];
  if (options.dryRun) {
    const marks = {
      deletionTimestamp: fleet.now,
      deletionGracePeriodSeconds: 0,
      generation: (metadata.generation ?? 0) + 1,
    };
    return finalizers.length > 0 ? { ...live, metadata: { ...metadata, ...marks, finalizers } } : undefined;
  }
  const ref = { kind: resource.kind, name: metadata.name };
  if (finalizer) fleet.patch(ref, { metadata: { finalizers } });
  fleet.delete(ref);
  const held = fleet.get(ref);
  // The garbage collector's part. Nothing depends on the object, so it is done at once.
  if (held && finalizer)
    fleet.patch(ref, { metadata: { finalizers: held.metadata.finalizers?.filter((one) => one !== finalizer) } });
  return held;
}
