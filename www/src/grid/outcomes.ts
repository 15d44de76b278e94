// What a policy does in a state, asked of `explain` for a cluster made up in that state.

import { type Clause, explain, type Options, type Step } from "kubetaint";
import { MADE_UP, type Policy, toCluster, toPolicy } from "./policies.js";
import { type ConditionState, type Outcome, STATES } from "./states.js";

export type Setting = [condition: string, state: ConditionState];

export function stepOf({ metadata, spec }: Policy, settings: Setting[], options: Options): Step {
  const conditions = settings.filter(([, state]) => state !== "absent").map(([type, status]) => ({ type, status }));
  const running = { ...options, karmada: { ...options.karmada, failover: true } };
  const [step] = explain([toPolicy(metadata.name, spec), toCluster(conditions)], MADE_UP, running).steps;
  if (step?.by.type !== "policy") throw new Error(`policy ${metadata.name} is not accepted on its own`);
  return step;
}

/** `explain` tells of conditions only for a cluster that is targeted. */
const targetingAll = (policy: Policy): Policy => ({ ...policy, spec: { ...policy.spec, targetClusters: undefined } });

const holds = (clauses: Clause[], list: string): boolean => {
  const listed = clauses.filter(({ field }) => field === list);
  return listed.length > 0 && listed.every((clause) => clause.holds);
};

export function outcomeOf(policy: Policy, settings: Setting[], options: Options): Outcome {
  const { type, clauses } = stepOf(targetingAll(policy), settings, options);
  if (type === "adds") return "add";
  if (type === "voided") return "void";
  if (type === "removes") return holds(clauses, "addOnConditions") ? "both" : "remove";
  return "keep";
}

/** For each condition, a state that lets the policy fire, so that the grid does not open all "keep". */
export function tellingStates(policy: Policy, conditions: string[], options: Options): Setting[] {
  const tried = STATES.map((state) => {
    const settings = conditions.map((condition): Setting => [condition, state]);
    return { state, clauses: stepOf(targetingAll(policy), settings, options).clauses };
  });
  return conditions.map((condition) => {
    const own = ({ subject }: Clause) => subject === `condition ${condition}`;
    const satisfying = (list: string) => tried.find(({ clauses }) => holds(clauses.filter(own), list))?.state;
    return [condition, satisfying("addOnConditions") ?? satisfying("removeOnConditions") ?? "True"];
  });
}
