// Compares what a scenario expects with what its fleet holds.

import { formatTaint, type HeldTarget, type Placement, type Ref, type Taint } from "kubetaint";
import { formatDuration } from "../../wording/durations.js";
import { formatWorkload } from "../../wording/workloads.js";
import { type Expect, type ExpectedEviction, type Path, secondsOf } from "./format.js";
import { lookUp, Unmatched } from "./lookup.js";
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

interface TimedEviction {
  workload: Ref;
  target: Ref;
  taint: Taint;
  /** Since it was done, or until it is due. */
  seconds: number;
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
  #targets: HeldTarget[] | undefined;
  #placements: Placement[] | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Placements and evictions give a target's name alone, which targets of two kinds may share. */
  #targetOf(workload: Ref, name: string, targets: Ref[]): Ref | undefined {
    const named = targets.filter((target) => target.name === name);
    return named.length === 1 ? named[0] : this.#stage.fleet.explainPlacement(workload, name).target;
  }

  #evictions(sort: "done" | "pending"): TimedEviction[] {
    const stage = this.#stage;
    if (sort === "done") {
      const now = Date.parse(stage.fleet.now);
      return stage.takeDone().map((event) => ({ ...event, seconds: (now - Date.parse(event.at)) / 1000 }));
    }
    const targets = stage.present("target");
    return stage.fleet.pendingEvictions().flatMap(({ workload, target: name, taint, afterSeconds }) => {
      const target = this.#targetOf(workload, name, targets);
      return target ? { workload, target, taint, seconds: afterSeconds } : [];
    });
  }

  taints(name: string, expected: string[]): Mismatch | undefined {
    const target = lookUp(name, this.#stage.present("target"), TARGET);
    if (target instanceof Unmatched) return unmatched(target, expected);
    this.#targets ??= this.#stage.fleet.targets();
    const carried = this.#targets.find((other) => other.kind === target.kind && other.name === target.name);
    const held = (carried?.taints ?? []).map(({ taint }) => formatTaint(taint));
    const difference = compare(expected, held);
    const differing = [...difference.missing, ...difference.unexpected];
    if (differing.length === 0) return undefined;
    const explanation = whyTaints(this.#stage, target, held, differing);
    return { message: `${name} has other taints`, ...difference, explanation };
  }

  placement(name: string, expected: string[]): Mismatch | undefined {
    const stage = this.#stage;
    const workload = lookUp(name, stage.ever("workload"), "workload");
    if (workload instanceof Unmatched) return unmatched(workload, expected);
    this.#placements ??= stage.fleet.place().placements;
    const label = formatWorkload(workload);
    const placement = this.#placements.find(({ workloads }) => workloads.some((ref) => formatWorkload(ref) === label));
    const any = placement?.allowed[0] ?? placement?.blocked[0]?.targets[0];
    if (!placement || any === undefined) {
      const why = stage.fleet.get(workload) ? `has no ${TARGET} to be placed on` : "was evicted or deleted";
      return unmatched(new Unmatched(`${label} ${why}`), expected);
    }

    const present = stage.present("target");
    const kind = this.#targetOf(workload, any, present)?.kind ?? "";
    const targets = present.filter((target) => target.kind === kind);
    const found = expected.map((written) => ({ written, target: lookUp(written, targets, kind.toLowerCase()) }));
    const names = found.map(({ written, target }) => (target instanceof Unmatched ? written : target.name));
    const difference = compare(names, placement.allowed);
    const differing = [...difference.missing, ...difference.unexpected];
    if (differing.length === 0) return undefined;
    const explanation = differing.slice(0, SHOWN).flatMap((written) => {
      const target = lookUp(written, targets, kind.toLowerCase());
      return target instanceof Unmatched ? [remarkOn(target)] : whyPlacement(stage, workload, target);
    });
    return { message: `${label} has another placement`, ...difference, explanation };
  }

  evictions(sort: "done" | "pending", expected: ExpectedEviction[]): Mismatch | undefined {
    const stage = this.#stage;
    const [workloads, targets] = [stage.ever("workload"), stage.ever("target")];
    const phrase = (workload: string, target: string, seconds: number | undefined) => {
      if (seconds === undefined) return `${workload} from ${target}`;
      const time = formatDuration(seconds);
      return `${workload} from ${target} ${sort === "done" ? `${time} ago` : `in ${time}`}`;
    };
    const show = (event: TimedEviction) => phrase(formatWorkload(event.workload), event.target.name, event.seconds);

    const left = new Set(this.#evictions(sort));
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
          (seconds === undefined || seconds === event.seconds),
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
    const reasons = [...doubtful.values()].slice(0, SHOWN).flatMap((doubted) => whyEviction(stage, ...doubted));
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
