import {
  check,
  type Diagnostic,
  evaluate,
  explain,
  explainPlacement,
  explainWorkload,
  type Fleet,
  kinds,
  place,
  type Ref,
  whatIf,
} from "kubetaint";
import { conditionsOf } from "./conditions.js";
import { toFleetRow } from "./fleet-rows.js";
import { type Reasons, type Row, toReasons, toRow } from "./rows.js";
import type { DataSource, LiveFleet, Manifests } from "./sources.js";
import {
  toPlacementReasons,
  toWorkloadReasons,
  toWorkloads,
  type WorkloadReasons,
  type WorkloadTarget,
} from "./workload-rows.js";

export interface Selection {
  target: Ref;
  editable: boolean;
  /** The types of the conditions on offer so far. */
  shown: string[];
}

/** What the user asked about one target. */
export interface Rehearsal {
  type: "down" | "drain";
  target: Ref;
}

/** One target or one workload, or neither if the input lacks it. */
export interface Alone {
  target?: { row: Row; reasons: Reasons };
  workload?: WorkloadReasons;
  diagnostics: Diagnostic[];
}

type Queryable = Manifests | LiveFleet;

function queriesOf(
  source: Queryable,
): Pick<Fleet, "check" | "explain" | "explainPlacement" | "explainWorkload" | "place" | "whatIf"> {
  if ("fleet" in source) return source.fleet;
  const { input, options } = source;
  return {
    check: () => check(input, options),
    explain: (target) => explain(input, target, options),
    explainPlacement: (workload, target) => explainPlacement(input, workload, target, options),
    explainWorkload: (workload) => explainWorkload(input, workload, options),
    place() {
      const whole = place(input, options);
      const isRefused =
        whole.placements.length === 0 && whole.diagnostics.some(({ code }) => code === "limit-exceeded");
      return isRefused ? place(input, { ...options, brief: true }) : whole;
    },
    whatIf: (incidents) => whatIf(input, incidents, options),
  };
}

/** Each answer is plain data, ready to show on a thread that has not loaded the wasm. */
export const answers = {
  rows(source: Queryable) {
    if ("fleet" in source) {
      return { rows: source.fleet.targets().map((target) => toFleetRow(target, source.history)), missing: [] };
    }
    const { targets, diagnostics } = evaluate(source.input, source.options);
    return { rows: targets.map(toRow), missing: diagnostics.filter(({ code }) => code === "no-targets") };
  },
  workloads(source: Queryable) {
    return toWorkloads(queriesOf(source).place());
  },
  diagnostics(source: Queryable) {
    const inView = (found: Diagnostic) =>
      found.code === "scheduler-message"
        ? { ...found, message: found.message.replace(/`place`(?= \w+ it$)/, "Workloads") }
        : found;
    return queriesOf(source).check().diagnostics.map(inView);
  },
  outcome(source: Queryable, { type, target }: Rehearsal) {
    return queriesOf(source).whatIf([{ type, targets: { names: [target.name] } }]);
  },
  reasons(source: Queryable, { target, editable, shown }: Selection) {
    const explanation = queriesOf(source).explain(target);
    return toReasons(explanation, editable ? conditionsOf(explanation, shown) : []);
  },
  placementReasons(source: Queryable, { workload, target }: WorkloadTarget) {
    return toPlacementReasons(queriesOf(source).explainPlacement(workload, target));
  },
  alone(source: Queryable, { target: only, editable, shown }: Selection): Alone {
    if (!kinds().some(({ kind, role }) => kind.toLowerCase() === only.kind.toLowerCase() && role === "target")) {
      const explanation = queriesOf(source).explainWorkload(only);
      return { workload: toWorkloadReasons(explanation), diagnostics: explanation.diagnostics };
    }
    const explanation = queriesOf(source).explain(only);
    const { target } = explanation;
    const row = answers.rows(source).rows.find(({ kind, name }) => kind === target?.kind && name === target.name);
    const reasons = toReasons(explanation, editable ? conditionsOf(explanation, shown) : []);
    return { target: row && { row, reasons }, diagnostics: explanation.diagnostics };
  },
};

export type Answers = typeof answers;

export interface Question {
  type: keyof Answers;
  source: DataSource;
  about: unknown;
  /** No further question about this source is waiting. */
  isLast: boolean;
}
