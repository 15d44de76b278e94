// Why the fleet holds what it does, as lines of text. Its history comes first, because that is what happened.

import { type FleetEvent, formatTaint, type Ref, type Taint } from "kubetaint";
import { formatWorkload } from "../../wording/workloads.js";
import { formatCause } from "../print/taints.js";
import { formatEvent } from "../serve/log.js";
import type { ScenarioState } from "./state.js";

/** The latest events, and the first of other lists. */
export const SHOWN = 10;

const same = (a: Ref, b: Ref) => formatWorkload(a) === formatWorkload(b);
const section = (title: string, lines: string[]) =>
  lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];

/** Whatever the value, as Kubernetes tells taints apart. */
const identity = (taint: string) => taint.replace(/=[^:]*/, "");

function eventLog(events: FleetEvent[]): string[] {
  const lines = events.slice(-SHOWN).map((event) => formatEvent(event, (_, text) => text).trimEnd());
  return section("What happened:", events.length > SHOWN ? [`(${events.length - SHOWN} earlier)`, ...lines] : lines);
}

export function whyTaints(state: ScenarioState, target: Ref, held: string[], differing: string[]): string[] {
  const wanted = new Set(differing.map(identity));
  const matters = (taint: Taint) => wanted.has(identity(formatTaint(taint)));
  const events = state.history.filter(
    (event) => "by" in event && same(event.target, target) && (matters(event.taint) || event.type === "update-voided"),
  );

  const { steps, kept, target: rerun } = state.fleet.explain(target);
  const rules = steps.filter(({ taints }) => taints.some(matters));
  const managed = new Set(rules.flatMap(({ taints }) => taints.map((taint) => identity(formatTaint(taint)))));
  const lines = [
    ...rules.flatMap(({ by, summary, clauses }) => [
      `${formatCause(by)}: ${summary}`,
      ...clauses.map(({ holds, field, summary }) => `  ${holds ? "yes" : "no "}  ${field}: ${summary}`),
    ]),
    ...kept
      .filter(({ taint }) => matters(taint))
      .map(({ taint, summary }) => `${formatTaint(taint)} stays: ${summary}`),
    ...differing
      .filter((taint) => !managed.has(identity(taint)) && !held.includes(taint))
      .map((taint) => `no policy or built-in rule adds ${taint}`),
  ];
  const isCurrent = String(rerun?.taints.map(formatTaint).sort()) === String([...held].sort());
  const title = isCurrent
    ? "What the rules say:"
    : "Nothing has made Karmada run the policies since the last edit. After a restart or a change of conditions:";
  return [...eventLog(events), ...section(title, lines)];
}

export function whyPlacement(state: ScenarioState, workload: Ref, target: Ref): string[] {
  const { placementSummary, reasons, taints, allowed } = state.fleet.explainPlacement(workload, target);
  const details = allowed
    ? taints.map(({ taint, summary }) => `${formatTaint(taint)}: ${summary}`)
    : reasons.map(({ summary }) => summary);
  return [`${target.name}: ${placementSummary}`, ...details.map((line) => `  ${line}`)];
}

/** Tells no time, which the lists of evictions give. `pending` is the taint that is to evict it. */
export function whyEviction(
  state: ScenarioState,

  workload: Ref,
  target: Ref,
  pending?: Taint,
): string[] {
  const events = state.history.filter(
    (event) => "workload" in event && same(event.workload, workload) && same(event.target, target),
  );
  const now = state.fleet.explainPlacement(workload, target);
  const title = `${formatWorkload(workload)} on ${target.name}`;
  if (!now.workload || !now.target) return [...eventLog(events), `${title}: one of the two is gone`];
  if (!now.running) return [...eventLog(events), `${title}: it does not run there now`];
  if (pending && now.evictAfterSeconds === null) {
    return [...eventLog(events), `${title}: ${formatTaint(pending)} is added as time passes, and then evicts it`];
  }
  const taints = now.taints.map(({ taint, summary }) => `  ${formatTaint(taint)}: ${summary}`);
  const verdict = now.evictAfterSeconds === null ? now.evictionSummary : "it runs there, under these taints";
  return [...eventLog(events), `${title}: ${verdict}`, ...taints];
}
