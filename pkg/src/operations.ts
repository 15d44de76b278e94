// The questions that can be asked of a snapshot. Bad documents give diagnostics; a wrong argument throws `TypeError`.

import { call, callWith, plain } from "./call.js";
import type { Options } from "./options.js";
import type { Input } from "./sources.js";
import type { TaintLike } from "./taints.js";
import type { TolerationLike } from "./tolerations.js";
import type {
  Check,
  Diff,
  Drain,
  Evaluation,
  Explanation,
  FailureDomain,
  Grid,
  HeldCondition,
  Incident,
  Inspection,
  PlacementExplanation,
  Placements,
  Ref,
  TolerationCheck,
  Trimmed,
  WhatIf,
  WhatIfEach,
  WorkloadExplanation,
} from "./types.js";
import { unpackEvaluation } from "./unpack.js";

/** The taints that each cluster and node ends up with, and the cause of each change. */
export function evaluate(input: Input, options?: Options): Evaluation {
  return unpackEvaluation(...callWith(input, "taints", (engine, it) => engine.evaluate(it, plain("options", options))));
}

/** Every policy and built-in rule for one cluster or node: whether it fired, and the clause that decided. */
export function explain(input: Input, target: string | Ref, options?: Options): Explanation {
  return callWith(input, "taints", (engine, it) =>
    engine.explain(it, plain("target", target), plain("options", options)),
  );
}

export interface PlaceOptions extends Options {
  /** Places only these. The others still hold their room. */
  workloads?: readonly Ref[] | undefined;
  /** Of a large input, places only what has no place or is evicted, and the first 25 apps. `omitted` counts the rest. */
  brief?: boolean | undefined;
}

/** Where each workload may run, and which are evicted when, on the taints that `evaluate` gives. */
export function place(input: Input, options?: PlaceOptions): Placements {
  return callWith(input, "all", (engine, it) => engine.place(it, plain("options", options)));
}

/** Every reason why one workload can or cannot run on one cluster or node, and the remedy. */
export function explainPlacement(
  input: Input,
  workload: Ref,
  target: string | Ref,
  options?: Options,
): PlacementExplanation {
  return callWith(input, "all", (engine, it) =>
    engine.explainPlacement(it, plain("workload", workload), plain("target", target), plain("options", options)),
  );
}

/** `explainPlacement` for every cluster or node, grouped by the answer, with what the scheduler said. */
export function explainWorkload(input: Input, workload: Ref, options?: Options): WorkloadExplanation {
  return callWith(input, "all", (engine, it) =>
    engine.explainWorkload(it, plain("workload", workload), plain("options", options)),
  );
}

/** What some taints do to a workload with exactly these tolerations. The default platform is Kubernetes. */
export function checkTolerations(
  taints: readonly TaintLike[] | undefined,
  tolerations: readonly TolerationLike[] | undefined,
  options?: Options & { platform?: "kubernetes" | "karmada" | undefined },
): TolerationCheck {
  return call((engine) =>
    engine.checkTolerations(plain("taints", taints), plain("tolerations", tolerations), plain("options", options)),
  );
}

/** Each document in YAML or JSON text, as kubectl reads it. Text that cannot be read throws a `KubetaintError`. */
export function parseYaml(text: string | Uint8Array): unknown[] {
  if (typeof text !== "string" && !ArrayBuffer.isView(text)) throw new TypeError("text: expected a string or bytes");
  return callWith(text, "all", (engine, it) => engine.parseYaml(it));
}

/** Every diagnostic that the other operations give, and what can go wrong with the policies on any cluster at all. */
export function check(input: Input, options?: Options & { all?: boolean | undefined }): Check {
  return callWith(input, "all", (engine, it) => engine.check(it, plain("options", options)));
}

/** What changing `before` into `after` does: to the clusters and workloads given, and to all possible clusters. */
export function diff(before: Input, after: Input, options?: Options & { whole?: boolean | undefined }): Diff {
  return callWith(before, "all", (engine, old) =>
    callWith(after, "all", (_, it) => engine.diff(old, it, plain("options", options))),
  );
}

/** What the input holds, and where, before any controller has run. */
export function inspect(input: Input, options?: Options & { manifests?: boolean | undefined }): Inspection {
  return callWith(input, "all", (engine, it) => engine.inspect(it, plain("options", options)));
}

export interface TrimOptions extends Options {
  /** Writes only what the source with this `file` holds. The others still help to tell what an excerpt is. */
  file?: string | undefined;
}

/** Only what answers depend on, as YAML on which the other operations answer the same. */
export function trim(input: Input, options?: TrimOptions): Trimmed {
  return callWith(input, "all", (engine, it) => engine.trim(it, plain("options", options)));
}

export interface GridOptions extends Options {
  /** For conditions beyond the two axes. The others are held in a state that lets the policy fire. */
  held?: readonly HeldCondition[] | undefined;
  /** The name of the target to run the other policies on. The default is the first that the policy selects. */
  target?: string | undefined;
}

/** What a policy does in each state of its conditions, the other policies included. */
export function grid(input: Input, policy: string | Ref, options?: GridOptions): Grid {
  return callWith(input, "taints", (engine, it) => engine.grid(it, plain("policy", policy), plain("options", options)));
}

export interface WhatIfOptions extends Options {
  /** Gives each app that needs them its `remedies`, each proved by playing the incident again. */
  remedies?: boolean | undefined;
  /** Told how many nodes are drained, or for `whatIfEach` how many outages are done, and of how many. */
  onProgress?: ((done: number, count: number) => void) | undefined;
}

function listenerOf({ onProgress }: WhatIfOptions): WhatIfOptions["onProgress"] {
  if (onProgress === undefined || typeof onProgress === "function") return onProgress;
  throw new TypeError("options.onProgress: expected a function");
}

/** What some incidents, all at once, do to each app. */
export function whatIf(input: Input, incidents: readonly Incident[], options?: WhatIfOptions): WhatIf {
  const listener = listenerOf(options ?? {});
  return callWith(input, "all", (engine, it) =>
    engine.whatIf(it, plain("incidents", incidents), plain("options", options), listener),
  );
}

export interface EachOptions extends WhatIfOptions {
  /** Each is drained in this way, and does not go down. `{}` is one node at a time. */
  drain?: Drain | undefined;
}

/** Each cluster or node, zone, region or value of a label down or drained in turn, with only the apps that suffer. */
export function whatIfEach(input: Input, by: FailureDomain, options?: EachOptions): WhatIfEach {
  const listener = listenerOf(options ?? {});
  return callWith(input, "all", (engine, it) =>
    engine.whatIfEach(it, plain("by", by), plain("options", options), listener),
  );
}
