import { type Cause, formatTaint, type Taint, type Target } from "kubetaint";
import type { Cell } from "./table.js";

type Change = Target["changes"][number];

const ACTIONS = {
  add: { mark: "+", verb: "added", style: "green" },
  remove: { mark: "-", verb: "removed", style: "red" },
} as const;

export function formatCause({ type, name }: Cause): string {
  return `${type === "built-in" ? "built-in rule" : type} ${name}`;
}

function changedRow({ action, taint, by }: Change): Cell[] {
  const { mark, verb, style } = ACTIONS[action];
  return [{ text: `${mark} ${formatTaint(taint)}`, style }, { text: `${verb} by ${formatCause(by)}` }];
}

function unchangedRow(taint: Taint): Cell[] {
  return [{ text: `  ${formatTaint(taint)}` }, { text: "unchanged", style: "dim" }];
}

/** A row for each taint that the target ends up with, then one for each that it loses. */
export function taintRows({ taints, changes }: Target): Cell[][] {
  const added = new Map(
    changes.filter(({ action }) => action === "add").map((change) => [formatTaint(change.taint), change]),
  );
  const present = taints.map((taint) => {
    const change = added.get(formatTaint(taint));
    return change ? changedRow(change) : unchangedRow(taint);
  });
  const lost = changes.filter(({ action }) => action === "remove").map(changedRow);
  const rows = [...present, ...lost];
  return rows.length > 0 ? rows : [[{ text: "  <none>", style: "dim" }]];
}
