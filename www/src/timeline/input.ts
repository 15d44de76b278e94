// The whole input, as a fleet takes it and a scenario holds it.

import { type FleetObject, type Inspected, inspect, kinds, parseYaml, type Ref, trim } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import { refusals } from "../refusals.js";
import type { Question } from "./model.js";

export interface TimelineInput {
  start: string;
  /** By label. */
  targets: Map<string, Inspected>;
  /** Each usable object that has a name, with only the fields that answers depend on. */
  objects: FleetObject[];
  bareStatuses: number;
  errors: number;
}

/** The condition that says whether a target is up. */
export const readyOf = ({ kind }: Ref): string => kinds().find((known) => known.kind === kind)?.readyCondition ?? "";

export const statusOf = ({ conditions }: Inspected, type: string): string =>
  conditions.find((condition) => condition.type === type)?.status ?? "absent";

export function readInput(sources: Question["sources"], options: Question["options"]): TimelineInput {
  const { yaml, diagnostics } = trim(sources, options);
  const all = inspect(yaml, { ...options, manifests: true }).objects;
  const named = all.filter(({ unnamed, manifest, ref }) => !unnamed && manifest && !ref.name.startsWith("("));
  // Karmada may propagate an object of any kind.
  const known = new Set(["Event", ...kinds().map(({ kind }) => kind)]);
  const others = (parseYaml(yaml) as FleetObject[]).filter((own) => own?.metadata?.name && !known.has(own.kind));
  return {
    start: options.now,
    targets: new Map(named.filter(({ role }) => role === "target").map((own) => [formatWorkload(own.ref), own])),
    objects: [...named.map(({ manifest }) => manifest as FleetObject), ...others],
    bareStatuses: all.length - named.length,
    errors: refusals(diagnostics).length,
  };
}
