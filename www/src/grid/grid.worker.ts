import { formatTaint, type Grid, grid, type HeldCondition, type Input, inspect, type Options } from "kubetaint";
import { refusals } from "../refusals.js";

interface Question {
  input: Input;
  options: Options;
  /** The first policy stands in for one that is gone. */
  name: string | undefined;
  held: HeldCondition[];
}

export interface PolicyGrid extends Omit<Grid, "policy" | "taints" | "diagnostics"> {
  kind: string;
  name: string;
  taints: string[];
}

export interface Answer {
  /** Of every policy, in input order. */
  names: string[];
  errors: number;
  shown?: PolicyGrid;
}

export function draw({ input, options, name, held }: Question): Answer {
  const inspection = inspect(input, options);
  const policies = inspection.objects.filter(({ role }) => role === "policy").map(({ ref }) => ref);
  const chosen = policies.find((policy) => policy.name === name) ?? policies[0];
  const drawn = chosen && grid(input, chosen, { ...options, held });
  const names = [...new Set(policies.map((policy) => policy.name))];
  const errors = refusals((drawn ?? inspection).diagnostics).length;
  if (!drawn?.policy) return { names, errors };
  const { policy, taints, diagnostics: _, ...rest } = drawn;
  return {
    names,
    errors,
    shown: { ...rest, kind: policy.kind, name: policy.name, taints: taints.map((taint) => formatTaint(taint)) },
  };
}
