// The questions that can be asked of a snapshot. Bad documents give diagnostics; a wrong argument throws `TypeError`.

import { call } from "./call.js";
import type { Options } from "./options.js";
import type { Input } from "./sources.js";
import type { TaintLike } from "./taints.js";
import type { TolerationLike } from "./tolerations.js";
import type {
  Check,
  Diff,
  Evaluation,
  Explanation,
  PlacementExplanation,
  Placements,
  Ref,
  TolerationCheck,
} from "./types.js";
import { unpackEvaluation } from "./unpack.js";

/** The taints that each cluster and node ends up with, and the cause of each change. */
export function evaluate(input: Input, options?: Options): Evaluation {
  return call("evaluate", { options }, { input: [input], unpack: unpackEvaluation });
}

/** Every policy and built-in rule for one cluster or node: whether it fired, and the clause that decided. */
export function explain(input: Input, target: string | Ref, options?: Options): Explanation {
  return call("explain", { target, options }, { input: [input] });
}

/** Where each workload may run, and which are evicted when, on the taints that `evaluate` gives. */
export function place(input: Input, options?: Options): Placements {
  return call("place", { options }, { input: [input] });
}

/** Every reason why one workload can or cannot run on one cluster or node, and the remedy. */
export function explainPlacement(
  input: Input,
  workload: Ref,
  target: string | Ref,
  options?: Options,
): PlacementExplanation {
  return call("explainPlacement", { workload, target, options }, { input: [input] });
}

/** What some taints do to a workload with exactly these tolerations. The default platform is Kubernetes. */
export function checkTolerations(
  taints: readonly TaintLike[] | undefined,
  tolerations: readonly TolerationLike[] | undefined,
  options?: Options & { platform?: "kubernetes" | "karmada" | undefined },
): TolerationCheck {
  return call("checkTolerations", { taints, tolerations, options });
}

/** Each document in YAML or JSON text, as kubectl reads it. Text that cannot be read throws a `KubetaintError`. */
export function parseYaml(text: string | Uint8Array): unknown[] {
  if (typeof text !== "string" && !ArrayBuffer.isView(text)) throw new TypeError("text: expected a string or bytes");
  return call("parseYaml", {}, { input: [text] });
}

/** Every diagnostic that the other operations give, and what can go wrong with the policies on any cluster at all. */
export function check(input: Input, options?: Options): Check {
  return call("check", { options }, { input: [input] });
}

/** What changing `before` into `after` does: to the clusters and workloads given, and to all possible clusters. */
export function diff(before: Input, after: Input, options?: Options): Diff {
  return call("diff", { options }, { input: [before, after] });
}
