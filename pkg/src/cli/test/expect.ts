// Compares what a scenario expects with what its fleet holds.

import { formatTaint, type HeldTarget, type Placement, type Ref, type Taint } from "kubetaint";
import { formatDuration } from "../../wording/durations.js";
import { formatWorkload } from "../../wording/workloads.js";
import { type Expect, type ExpectedEviction, type Path, secondsOf } from "./format.js";
import { LookupFailure, lookUp } from "./lookup.js";
import { SHOWN, whyEviction, whyPlacement, whyTaints } from "./reasons.js";
import type { ScenarioState } from "./state.js";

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

const unmatched = ({ message, hint }: LookupFailure, missing: string[]): Mismatch => {
  return { message, matched: [], missing, unexpected: [], explanation: hint ? [hint] : [] };
};

const remarkOn = ({ message, hint }: LookupFailure) => (hint ? `${message}; ${hint}` : message);

function compare(expected: string[], actual: string[]) {
  const [wanted, held] = [new Set(expected), new Set(actual)];
  const missing = [...wanted].filter((item) => !held.has(item));
  const unexpected = actual.filter((item) => !wanted.has(item));
  return { matched: actual.filter((item) => wanted.has(item)), missing, unexpected };
}

/** One `expect` step. The fleet does not change meanwhile. */
class ExpectationChecker {
  readonly #state: ScenarioState;
  #targets: HeldTarget[] | undefined;
  #placements: Placement[] | undefined;

  constructor(state: ScenarioState) {
    this.#state = state;
  }

  /** A placement gives a target's name alone, which targets of two kinds may share. */
  #targetOf(workload: Ref, name: string, targets: Ref[]): Ref | undefined {
    const named = targets.filter((target) => target.name === name);
    return named.length === 1 ? named[0] : this.#state.fleet.explainPlacement(workload, name).target;
  }

  #evictions(sort: "done" | "pending"): TimedEviction[] {
    const state = this.#state;
    if (sort === "done") {
      const now = Date.parse(state.fleet.now);
      return state.takeDone().map((event) => ({ ...event, seconds: (now - Date.parse(event.at)) / 1000 }));
    }
    return state.fleet.pendingEvictions().map(({ workload, target: name, targetKind: kind, taint, afterSeconds }) => {
      return { workload, target: { kind, name }, taint, seconds: afterSeconds };
    });
  }

  taints(name: string, expected: string[]): Mismatch | undefined {
    const target = lookUp(name, this.#state.present("target"), TARGET);
    if (target instanceof LookupFailure) return unmatched(target, expected);
    this.#targets ??= this.#state.fleet.targets();
    const carried = this.#targets.find((other) => other.kind === target.kind && other.name === target.name);
    const held = (carried?.taints ?? []).map(({ taint }) => formatTaint(taint));
    const difference = compare(expected, held);
    const differing = [...difference.missing, ...difference.unexpected];
    if (differing.length === 0) return undefined;
    const explanation = whyTaints(this.#state, target, held, differing);
    return { message: `${name} has other taints`, ...difference, explanation };
  }

  placement(name: string, expected: string[]): Mismatch | undefined {
    const state = this.#state;
    const workload = lookUp(name, state.ever("workload"), "workload");
    if (workload instanceof LookupFailure) return unmatched(workload, expected);
    this.#placements ??= state.fleet.place().placements;
    const label = formatWorkload(workload);
    const placement = this.#placements.find(({ workloads }) => workloads.some((ref) => formatWorkload(ref) === label));
    const any = placement?.allowed[0] ?? placement?.blocked[0]?.targets[0];
    if (!placement || any === undefined) {
      const why = state.fleet.get(workload) ? `has no ${TARGET} to be placed on` : "was evicted or deleted";
      return unmatched(new LookupFailure(`${label} ${why}`), expected);
    }

    const present = state.present("target");
    const kind = this.#targetOf(workload, any, present)?.kind ?? "";
    const targets = present.filter((target) => target.kind === kind);
    const found = expected.map((written) => ({ written, target: lookUp(written, targets, kind.toLowerCase()) }));
    const names = found.map(({ written, target }) => (target instanceof LookupFailure ? written : target.name));
    const difference = compare(names, placement.allowed);
    const differing = [...difference.missing, ...difference.unexpected];
    if (differing.length === 0) return undefined;
    const explanation = differing.slice(0, SHOWN).flatMap((written) => {
      const target = lookUp(written, targets, kind.toLowerCase());
      return target instanceof LookupFailure ? [remarkOn(target)] : whyPlacement(state, workload, target);
    });
    return { message: `${label} has another placement`, ...difference, explanation };
  }

  evictions(sort: "done" | "pending", expected: ExpectedEviction[]): Mismatch | undefined {
    const state = this.#state;
    const [workloads, targets] = [state.ever("workload"), state.ever("target")];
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
      const label = workload instanceof LookupFailure ? eviction.workload : formatWorkload(workload);
      const event = [...left].find(
        (event) =>
          !(workload instanceof LookupFailure) &&
          event.workload.name === workload.name &&
          formatWorkload(event.workload) === label &&
          !(lookUp(eviction.from, [event.target], TARGET) instanceof LookupFailure) &&
          (seconds === undefined || seconds === event.seconds),
      );
      if (event) {
        left.delete(event);
        matched.push(show(event));
        continue;
      }
      missing.push(phrase(label, eviction.from, seconds));
      const target = lookUp(eviction.from, targets, TARGET);
      if (workload instanceof LookupFailure) remarks.push(remarkOn(workload));
      else if (target instanceof LookupFailure) remarks.push(remarkOn(target));
      else doubt(workload, target);
    }

    if (workloads.length === 0)
      return unmatched(new LookupFailure("there is no workload that could be evicted"), missing);
    if (missing.length === 0 && left.size === 0) return undefined;
    for (const { workload, target, taint } of left) doubt(workload, target, sort === "pending" ? taint : undefined);
    const reasons = [...doubtful.values()].slice(0, SHOWN).flatMap((doubted) => whyEviction(state, ...doubted));
    const explanation = [...remarks, ...reasons];
    return { message: `other evictions are ${sort}`, matched, missing, unexpected: [...left].map(show), explanation };
  }
}

/** Each expectation that fails, with its path within `expect`. */
export function checkExpectations(
  state: ScenarioState,
  { taints = {}, placements = {}, evictions = {} }: Expect,
): [Path, Mismatch][] {
  const checker = new ExpectationChecker(state);
  const mismatches: [Path, Mismatch][] = [];
  const note = (path: Path, mismatch: Mismatch | undefined) => mismatch && mismatches.push([path, mismatch]);
  for (const [name, list] of Object.entries(taints)) note(["taints", name], checker.taints(name, list));
  for (const [name, list] of Object.entries(placements)) note(["placements", name], checker.placement(name, list));
  for (const sort of ["done", "pending"] as const) {
    const list = evictions[sort];
    if (list) note(["evictions", sort], checker.evictions(sort, list));
  }
  return mismatches;
}
