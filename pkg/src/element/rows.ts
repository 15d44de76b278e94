import {
  type Cause,
  type Explanation,
  formatTaint,
  type SeenCondition,
  type Step,
  type Target,
  type TargetKind,
} from "kubetaint";

/** A taint as kubectl prints it, with what added or removed it, if anything did. */
export interface PrintedTaint {
  text: string;
  by?: Cause | undefined;
}

export interface Row {
  kind: TargetKind;
  name: string;
  /** What the target has after evaluation. */
  taints: PrintedTaint[];
  removed: PrintedTaint[];
}

export interface Reasons {
  conditions: SeenCondition[];
  steps: Step[];
  kept: { text: string; summary: string }[];
  /** The names of policies. */
  refused: string[];
  /** Why its conditions cannot be flipped. */
  uneditable?: string | undefined;
}

export function toRow({ kind, name, taints, changes }: Target): Row {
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

export function toReasons({ steps, kept, refused = [] }: Explanation, conditions: SeenCondition[]): Reasons {
  return {
    conditions,
    steps,
    refused: refused.map(({ name }) => name),
    kept: kept.map(({ taint, summary }) => ({ text: formatTaint(taint), summary })),
  };
}
