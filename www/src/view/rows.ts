import {
  type Cause,
  type Diagnostic,
  type Evaluation,
  type Explanation,
  formatTaint,
  type Placements,
  type Step,
  type Target,
} from "kubetaint";
import { toWorkloads, type Workloads } from "./workload-rows.js";

/** A taint as kubectl prints it, with what added or removed it, if anything did. */
export interface PrintedTaint {
  text: string;
  by?: Cause | undefined;
}

export interface Row {
  kind: Target["kind"];
  name: string;
  /** What the target has after evaluation. */
  taints: PrintedTaint[];
  removed: PrintedTaint[];
}

/** An evaluation, ready to show on a thread that has not loaded the wasm. */
export interface Results {
  rows: Row[];
  workloads: Workloads;
  diagnostics: Diagnostic[];
}

/** An explanation, ready to show likewise. */
export interface Reasons {
  steps: Step[];
  kept: { text: string; summary: string }[];
}

function toRow({ kind, name, taints, changes }: Target): Row {
  const changed = (wanted: "add" | "remove"): PrintedTaint[] =>
    changes.filter(({ action }) => action === wanted).map(({ taint, by }) => ({ text: formatTaint(taint), by }));
  const addedBy = new Map(changed("add").map(({ text, by }) => [text, by]));
  return {
    kind,
    name,
    taints: taints.map((taint) => formatTaint(taint)).map((text) => ({ text, by: addedBy.get(text) })),
    removed: changed("remove"),
  };
}

/**
 * `place` reports all that `evaluate` does, and reads the workloads that `evaluate` passes over. But it asks for
 * workloads where `evaluate` asks for targets, and on this page workloads are optional.
 */
function diagnosticsOf(evaluation: Evaluation, { diagnostics }: Placements): Diagnostic[] {
  const noTargets = evaluation.diagnostics.filter(({ code }) => code === "no-targets");
  return diagnostics.flatMap((diagnostic) => (diagnostic.code === "no-workloads" ? noTargets : diagnostic));
}

export function toResults(evaluation: Evaluation, placements: Placements): Results {
  return {
    rows: evaluation.targets.map(toRow),
    workloads: toWorkloads(placements),
    diagnostics: diagnosticsOf(evaluation, placements),
  };
}

export function toReasons({ steps, kept }: Explanation): Reasons {
  return { steps, kept: kept.map(({ taint, summary }) => ({ text: formatTaint(taint), summary })) };
}
