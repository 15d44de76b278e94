// Compares what a scenario expects with what its fleet holds.

import {
  type EvictionEvent,
  explainPlacement,
  type FleetObject,
  formatTaint,
  place,
  type Ref,
  type Taint,
} from "kubetaint";
import { formatDuration } from "../../wording/durations.js";
import { formatWorkload, refOf } from "../../wording/workloads.js";
import { type Expect, type ExpectedEviction, type Path, secondsOf } from "./format.js";
import { isPolicy, isTarget, isWorkload, lookUp, Unmatched } from "./lookup.js";
import { SHOWN, whyEviction, whyPlacement, whyTaints } from "./reasons.js";
import type { Stage } from "./stage.js";

export interface Mismatch {
  message: string;
  /** What was expected and is there. */
  matched: string[];
  missing: string[];
  unexpected: string[];
  explanation: string[];
}

const TARGET = "cluster or node";

const unmatched = ({ message, hint }: Unmatched, missing: string[]): Mismatch => {
  return { message, matched: [], missing, unexpected: [], explanation: hint ? [hint] : [] };
};

const remarkOn = ({ message, hint }: Unmatched) => (hint ? `${message}; ${hint}` : message);

function compare(expected: string[], actual: string[]) {
  const [wanted, held] = [new Set(expected), new Set(actual)];
  const missing = [...wanted].filter((item) => !held.has(item));
  const unexpected = actual.filter((item) => !wanted.has(item));
  return { matched: actual.filter((item) => wanted.has(item)), missing, unexpected };
}

/** One `expect` step. The fleet does not change meanwhile. */
class Inspection {
  readonly #stage: Stage;
  #objects: FleetObject[] | undefined;
  #placements: ReturnType<typeof place>["placements"] | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Given the policies, the library would run them, as a restart does. */
  get #withoutPolicies(): FleetObject[] {
    this.#objects ??= this.#stage.fleet.list().filter((object) => !isPolicy(refOf(object)));
    return this.#objects;
  }

  taints(name: string, expected: string[]): Mismatch | undefined {
    const target = lookUp(name, this.#stage.present.filter(isTarget), TARGET);
    if (target instanceof Unmatched) return unmatched(target, expected);
    const held = (this.#stage.fleet.get(target)?.spec?.taints ?? []).map(formatTaint);
    const difference = compare(expected, held);
    const differing = [...difference.missing, ...difference.unexpected];
    if (differing.length === 0) return undefined;
    const explanation = whyTaints(this.#stage, target, held, differing);
    return { message: `${name} has other taints`, ...difference, explanation };
  }

  placement(name: string, expected: string[]): Mismatch | undefined {
    const [stage, objects] = [this.#stage, this.#withoutPolicies];
    const workload = lookUp(name, stage.ever.filter(isWorkload), "workload");
    if (workload instanceof Unmatched) return unmatched(workload, expected);
    this.#placements ??= place(objects, stage.options).placements;
    const label = formatWorkload(workload);
    const placement = this.#placements.find(({ workloads }) => workloads.some((ref) => formatWorkload(ref) === label));
    const any = placement?.allowed[0] ?? placement?.blocked[0]?.targets[0];
    if (!placement || any === undefined) {
      const why = stage.fleet.get(workload) ? `has no ${TARGET} to be placed on` : "was evicted or deleted";
      return unmatched(new Unmatched(`${label} ${why}`), expected);
    }

    const present = stage.present.filter(isTarget);
    const kinds = new Set(present.map(({ kind }) => kind));
    const [kind = ""] =
      kinds.size === 1 ? kinds : [explainPlacement(objects, workload, any, stage.options).target?.kind];
    const targets = present.filter((target) => target.kind === kind);
    const found = expected.map((written) => ({ written, target: lookUp(written, targets, kind.toLowerCase()) }));
    const names = found.map(({ written, target }) => (target instanceof Unmatched ? written : target.name));
    const difference = compare(names, placement.allowed);
    const differing = [...difference.missing, ...difference.unexpected];
    if (differing.length === 0) return undefined;
    const explanation = differing.slice(0, SHOWN).flatMap((written) => {
      const target = lookUp(written, targets, kind.toLowerCase());
      return target instanceof Unmatched ? [remarkOn(target)] : whyPlacement(stage, objects, workload, target);
    });
    return { message: `${label} has another placement`, ...difference, explanation };
  }

  evictions(sort: "done" | "pending", expected: ExpectedEviction[]): Mismatch | undefined {
    const stage = this.#stage;
    const [workloads, targets] = [stage.ever.filter(isWorkload), stage.ever.filter(isTarget)];
    const now = Date.parse(stage.fleet.now);
    const secondsTo = ({ at }: EvictionEvent) => Math.abs(Date.parse(at) - now) / 1000;
    const phrase = (workload: string, target: string, seconds: number | undefined) => {
      if (seconds === undefined) return `${workload} from ${target}`;
      const time = formatDuration(seconds);
      return `${workload} from ${target} ${sort === "done" ? `${time} ago` : `in ${time}`}`;
    };
    const show = (event: EvictionEvent) => phrase(formatWorkload(event.workload), event.target.name, secondsTo(event));

    const left = new Set(sort === "done" ? stage.takeDone() : stage.pending());
    const [matched, missing, remarks]: [string[], string[], string[]] = [[], [], []];
    const doubtful = new Map<string, [Ref, Ref, Taint | undefined]>();
    const doubt = (workload: Ref, target: Ref, pending?: Taint) =>
      doubtful.set(`${formatWorkload(workload)} ${target.name}`, [workload, target, pending]);

    const timeOf = (eviction: ExpectedEviction) => eviction.in ?? eviction.ago;
    // One with no time would fit the eviction that a timed one needs.
    const timedFirst = expected.toSorted((a, b) => Number(timeOf(a) === undefined) - Number(timeOf(b) === undefined));
    for (const eviction of timedFirst) {
      const time = timeOf(eviction);
      const seconds = time === undefined ? undefined : secondsOf(time);
      const workload = lookUp(eviction.workload, workloads, "workload");
      const label = workload instanceof Unmatched ? eviction.workload : formatWorkload(workload);
      const event = [...left].find(
        (event) =>
          !(workload instanceof Unmatched) &&
          event.workload.name === workload.name &&
          formatWorkload(event.workload) === label &&
          !(lookUp(eviction.from, [event.target], TARGET) instanceof Unmatched) &&
          (seconds === undefined || seconds === secondsTo(event)),
      );
      if (event) {
        left.delete(event);
        matched.push(show(event));
        continue;
      }
      missing.push(phrase(label, eviction.from, seconds));
      const target = lookUp(eviction.from, targets, TARGET);
      if (workload instanceof Unmatched) remarks.push(remarkOn(workload));
      else if (target instanceof Unmatched) remarks.push(remarkOn(target));
      else doubt(workload, target);
    }

    if (workloads.length === 0) return unmatched(new Unmatched("there is no workload that could be evicted"), missing);
    if (missing.length === 0 && left.size === 0) return undefined;
    for (const { workload, target, taint } of left) doubt(workload, target, sort === "pending" ? taint : undefined);
    const reasons = [...doubtful.values()]
      .slice(0, SHOWN)
      .flatMap((doubted) => whyEviction(stage, this.#withoutPolicies, ...doubted));
    const explanation = [...remarks, ...reasons];
    return { message: `other evictions are ${sort}`, matched, missing, unexpected: [...left].map(show), explanation };
  }
}

/** Each expectation that fails, with its path within `expect`. */
export function judge(stage: Stage, { taints = {}, placements = {}, evictions = {} }: Expect): [Path, Mismatch][] {
  const inspection = new Inspection(stage);
  const mismatches: [Path, Mismatch][] = [];
  const note = (path: Path, mismatch: Mismatch | undefined) => mismatch && mismatches.push([path, mismatch]);
  for (const [name, list] of Object.entries(taints)) note(["taints", name], inspection.taints(name, list));
  for (const [name, list] of Object.entries(placements)) note(["placements", name], inspection.placement(name, list));
  for (const sort of ["done", "pending"] as const) {
    const list = evictions[sort];
    if (list) note(["evictions", sort], inspection.evictions(sort, list));
  }
  return mismatches;
}
