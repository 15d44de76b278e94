// Which of the user's clusters a policy targets, and in which state each is. The library tells both: it runs probes,
// which are policies that each mark the clusters in one state with a taint.

import { evaluate, explain } from "kubetaint";
import { type Policy, type Texts, toPolicy } from "./policies.js";
import { type ConditionState, STATES } from "./states.js";

export interface Census {
  /** A state is `undefined` for a status that the grid does not have, such as `true`. */
  targeted: { name: string; states: (ConditionState | undefined)[] }[];
  /** Clusters of which it is not known whether they are targeted. */
  unasked: number;
}

/** No probe fires for a cluster that reports nothing, and asking about one reads the whole input again. */
const MAX_ASKED = 20;

const STATUSES = STATES.filter((state) => state !== "absent");
const mark = (name: string) => `kubetaint-probe-${name}`;

function probe(name: string, conditionType: string, status: string | undefined, targetClusters?: object): object {
  const test = status ? { operator: "In", statusValues: [status] } : { operator: "NotIn", statusValues: ["-"] };
  const taints = [{ key: mark(name), effect: "NoSchedule" }];
  return toPolicy(mark(name), { targetClusters, addOnConditions: [{ conditionType, ...test }], taints });
}

export function censusOf(input: Texts, names: string[], { spec }: Policy, conditions: string[]): Census {
  // Of two policies with one name the later counts, so these keep the user's from voiding an update.
  const idle = names.map((name) => toPolicy(name, { taints: [{ key: mark("idle"), effect: "NoSchedule" }] }));
  const watched = [...conditions, "Ready"];
  const probes = watched.flatMap((condition, at) => [
    probe(`${at}-reported`, condition, undefined),
    probe(`${at}-targeted`, condition, undefined, spec.targetClusters),
    ...STATUSES.map((status) => probe(`${at}-${status.toLowerCase()}`, condition, status)),
  ]);
  const probed = [...input, ...idle, ...probes];
  const isTargeted = (name: string) =>
    explain(probed, { kind: "Cluster", name }).steps.some(
      ({ by, type }) => by.name === mark("0-targeted") && type !== "not-targeted",
    );

  const targeted: Census["targeted"] = [];
  let silent = 0;
  for (const { kind, name, taints } of evaluate(probed).targets) {
    if (kind !== "Cluster") continue;
    const keys = new Set(taints.map(({ key }) => key));
    const has = (at: number, word: string) => keys.has(mark(`${at}-${word.toLowerCase()}`));
    const any = (word: string) => watched.some((_, at) => has(at, word));
    if (any("reported") ? !any("targeted") : ++silent > MAX_ASKED || !isTargeted(name)) continue;
    const stateAt = (at: number) => (has(at, "reported") ? STATUSES.find((status) => has(at, status)) : "absent");
    targeted.push({ name, states: conditions.map((_, at) => stateAt(at)) });
  }
  return { targeted, unasked: Math.max(0, silent - MAX_ASKED) };
}
