import { formatTaint, type HeldTarget, type Ref, type TaintEvent } from "kubetaint";
import type { Row } from "./rows.js";

/** For each target, the latest event of each of its taints. */
export type TaintHistory = Map<string, Map<string, TaintEvent>>;

export const refKey = ({ kind, namespace = "", name }: Ref): string => `${kind}/${namespace}/${name}`;

/** A taint whose event nobody heard is put down to the rule that would add it now, if there is one. */
export function toFleetRow({ kind, name, taints }: HeldTarget, history: TaintHistory): Row {
  const events = [...(history.get(refKey({ kind, name }))?.values() ?? [])];
  const heard = (wanted: TaintEvent["type"]) =>
    events.filter(({ type }) => type === wanted).map(({ taint, by }) => ({ text: formatTaint(taint), by }));
  const added = heard("taint-added");
  const carried = taints.map(({ taint, by }) => ({ text: formatTaint(taint), by }));
  return {
    kind,
    name,
    taints: carried.map((taint) => added.find(({ text }) => text === taint.text) ?? taint),
    removed: heard("taint-removed").filter(({ text }) => !carried.some((taint) => taint.text === text)),
  };
}
