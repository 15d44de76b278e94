import {
  type FailureDomain,
  type Incident,
  type Inspected,
  kinds,
  type WhatIf,
  type WhatIfEach,
  whatIf,
  whatIfEach,
} from "kubetaint";
import { readyOf } from "../timeline/input.js";
import type { Suggested } from "../timeline/panel.js";
import { incidentsFor, type Question, stillPicked, targetsIn } from "./incidents.js";
import { stepsFor } from "./steps.js";

/** What an incident can be made of. */
export interface Choices {
  names: string[];
  /** Such as `zone=a`. */
  domains: string[];
  conditions: string[];
  /** A taint that the targets can have. */
  taint: string;
  hasNodes: boolean;
}

export interface Rehearsal {
  choices: Choices;
  /** None when the input has nothing for one to happen to. */
  incidents: Incident[];
  /** Absent when no incident names a target. */
  result?: WhatIf;
  timeline: Suggested;
}

const distinct = (words: string[]): string[] => [...new Set(words)];

function choicesOf(targets: Inspected[]): Choices {
  const present = kinds().filter(({ kind }) => targets.some(({ ref }) => ref.kind === kind));
  const reported = targets.flatMap(({ conditions }) => conditions.map(({ type }) => type));
  const effects = present[0]?.effects ?? [];
  return {
    names: distinct(targets.map(({ ref }) => ref.name)),
    domains: distinct(targets.flatMap(({ domains = [] }) => domains)).sort(),
    conditions: distinct([
      ...targets.map(({ ref }) => readyOf(ref)),
      ...reported,
      ...present.flatMap(({ conditions }) => conditions),
    ]),
    hasNodes: present.some(({ kind }) => kind === "Node"),
    taint: `example.com/repair:${effects.includes("NoExecute") ? "NoExecute" : effects[0]}`,
  };
}

const placed = (incidents: Incident[]) => incidents.filter(({ targets }) => targets.names?.length || targets.selector);

export function rehearse(question: Question): Rehearsal {
  const [{ sources, options }, targets] = [question, targetsIn(question)];
  const picked = stillPicked(question, targets);
  const incidents = targets.length > 0 ? incidentsFor(question, targets, picked) : [];
  const [played, isOwn] = [placed(incidents), picked.steps.length > 0];
  const blank = { choices: choicesOf(targets), incidents, timeline: { steps: [], notes: [], isOwn } };
  if (played.length === 0) return blank;
  const result = whatIf(sources, played, options);
  const struckBy = (own: Incident) => (played.length > 1 ? whatIf(sources, [own], options) : result).struck;
  // The timeline takes an unknown switch to be on, so it must wait for the evictions that come of that.
  const karmada = { failover: true, ...options.karmada };
  const isUnknown = options.karmada?.failover === undefined && !blank.choices.hasNodes;
  const timed = isUnknown ? whatIf(sources, played, { ...options, karmada }) : result;
  return { ...blank, result, timeline: { ...stepsFor(played, struckBy, timed, targets), isOwn } };
}

/** The same answer with its remedies, which take several times as long. */
export const prescribe = ({ sources, options, incidents }: Question & { incidents: Incident[] }): WhatIf =>
  whatIf(sources, placed(incidents), { ...options, remedies: true });

export const eachDown = ({ sources, options, by }: Question & { by: FailureDomain }): WhatIfEach =>
  whatIfEach(sources, by, options);
