import { explain, formatTaint, type Options } from "kubetaint";
import { censusOf } from "./census.js";
import { outcomeOf, type Setting, stepOf, tellingStates } from "./outcomes.js";
import { conditionsOf, MADE_UP, policiesOf, type Texts, toCluster } from "./policies.js";
import { type ConditionState, type Outcome, STATES } from "./states.js";

interface Question {
  input: Texts;
  options: Options;
  /** The first policy stands in for one that is gone. */
  name: string | undefined;
  held: Map<string, ConditionState>;
}

export interface Cell {
  outcome: Outcome;
  clusters: string[];
}

export interface Picture {
  name: string;
  taints: string[];
  /** Each requirement of its selector. */
  targets: string[];
  /** The conditions along the columns, and then down the rows. */
  axes: string[];
  /** The further conditions. */
  held: Setting[];
  rows: Cell[][];
  /** Targeted clusters that are in no cell. */
  elsewhere: string[];
  unasked: number;
}

export interface Grid {
  /** In running order. */
  names: string[];
  /** Those with only a `generateName`, which a fleet stores under another name. */
  undrawn: string[];
  errors: number;
  picture?: Picture;
}

export function draw({ input, options, name, held: chosen }: Question): Grid {
  const idle = { ...options, karmada: { ...options.karmada, failover: false } };
  const { steps, diagnostics } = explain([...input, toCluster([])], { kind: "Cluster", name: MADE_UP }, idle);
  const names = steps.filter(({ by }) => by.type === "policy").map(({ by }) => by.name);
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const policies = policiesOf(input, options);
  const drawable = names.filter((known) => policies.has(known));
  const found = { names: drawable, undrawn: names.filter((known) => !policies.has(known)), errors };
  const policy = policies.get(drawable.find((known) => known === name) ?? drawable[0] ?? "");
  if (!policy) return found;

  const conditions = conditionsOf(policy);
  const axes = conditions.slice(0, 2);
  const held = tellingStates(policy, conditions.slice(2), options).map(
    ([condition, state]): Setting => [condition, chosen.get(condition) ?? state],
  );
  const { targeted, unasked } = censusOf(input, names, policy, conditions);
  const unplaced = new Set(targeted);

  const cell = (...states: ConditionState[]): Cell => {
    const settings = [...axes.map((condition, at) => [condition, states[at]] as Setting), ...held];
    const inside = targeted.filter((cluster) => settings.every(([, state], at) => cluster.states[at] === state));
    for (const cluster of inside) unplaced.delete(cluster);
    return { outcome: outcomeOf(policy, settings, options), clusters: inside.map(nameOf) };
  };

  const rows = (axes.length === 2 ? STATES : STATES.slice(0, axes.length)).map((row) =>
    STATES.map((column) => cell(column, row)),
  );
  const { taints, clauses } = stepOf(policy, [], options);
  const targets = clauses
    .filter(({ field }) => field.startsWith("targetClusters"))
    .map(({ subject, operator, wanted }) => `${subject} ${operator}${wanted.length ? ` [${wanted.join(", ")}]` : ""}`);
  const picture = {
    name: policy.metadata.name,
    taints: taints.map((taint) => formatTaint(taint)),
    targets,
    axes,
    held,
    rows,
    elsewhere: [...unplaced].map(nameOf),
    unasked,
  };
  return { ...found, picture };
}

const nameOf = ({ name }: { name: string }): string => name;
