import { check, evaluate, explain, explainPlacement, type Input, type Options, place, type Ref } from "kubetaint";
import { conditionsOf } from "./conditions.js";
import { type Held, heldInput, heldRows, heldWorkloads } from "./held.js";
import { toReasons, toRow } from "./rows.js";
import { type Pair, toPlacementReasons, toWorkloads } from "./workload-rows.js";

interface Given {
  input: Input;
  options: Options | undefined;
}

export interface Selection {
  target: Ref;
  editable: boolean;
  /** The types of the conditions on offer so far. */
  shown: string[];
}

export type Subject = Given | Held;

const given = (subject: Subject, policies = true): Given =>
  "snapshot" in subject ? heldInput(subject, policies) : subject;

/** Each answer is plain data, ready to show on a thread that has not loaded the wasm. */
export const answers = {
  rows(subject: Subject) {
    if ("snapshot" in subject) return { rows: heldRows(subject), missing: [] };
    const { targets, diagnostics } = evaluate(subject.input, subject.options);
    return { rows: targets.map(toRow), missing: diagnostics.filter(({ code }) => code === "no-targets") };
  },
  workloads(subject: Subject) {
    const { input, options } = given(subject, false);
    const workloads = toWorkloads(place(input, options));
    return "snapshot" in subject ? heldWorkloads(subject, workloads) : workloads;
  },
  diagnostics(subject: Subject) {
    const { input, options } = given(subject);
    return check(input, options).diagnostics;
  },
  reasons(subject: Subject, { target, editable, shown }: Selection) {
    const { input, options } = given(subject);
    const explanation = explain(input, target, options);
    return toReasons(explanation, editable ? conditionsOf(input, target, explanation, shown) : []);
  },
  pairReasons(subject: Subject, { workload, target }: Pair) {
    const { input, options } = given(subject, false);
    return toPlacementReasons(explainPlacement(input, workload, target, options));
  },
};

export type Answers = typeof answers;

export interface Question {
  type: keyof Answers;
  subject: Subject;
  about: unknown;
}
