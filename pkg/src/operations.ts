// The questions that can be asked of a snapshot. Bad documents give diagnostics; a wrong argument throws `TypeError`.

import { call } from "./call.js";
import type { Options } from "./options.js";
import type { Input } from "./sources.js";
import type { Evaluation, Explanation, Ref } from "./types.js";

/** The taints that each cluster and node ends up with, and the cause of each change. */
export function evaluate(input: Input, options?: Options): Evaluation {
  return call("evaluate", { options }, input);
}

/** Every policy and built-in rule for one cluster or node: whether it fired, and the clause that decided. */
export function explain(input: Input, target: string | Ref, options?: Options): Explanation {
  return call("explain", { target, options }, input);
}
