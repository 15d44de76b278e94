// Which incidents the Outage view is about: those that were picked for this input, or else a telling one.

import { type Incident, type Inspected, inspect, type Options, whatIf, whatIfEach } from "kubetaint";
import { formatWorkload } from "kubetaint/wording";
import type { Sources } from "../documents.js";
import type { OutageStep } from "../store.js";
import { readyOf, statusOf } from "../timeline/input.js";

export interface Picked {
  chosen: readonly Incident[];
  steps: readonly OutageStep[];
}

export interface Question extends Picked {
  sources: Sources;
  options: Options;
  /** The incidents were picked on this very text, so a slip in one is told, and not taken for a leftover. */
  isFresh?: boolean;
}

/** Among more, trying each takes too long for a mere suggestion. */
const MOST_TRIED = 200;

export const targetsIn = ({ sources, options }: Question): Inspected[] =>
  inspect(sources, options).objects.filter(({ role }) => role === "target");

/** Without what was picked for another input. The page keeps that, in case that input comes back. */
export function stillPicked(question: Question, targets = targetsIn(question)): Picked {
  const { sources, options, chosen, steps, isFresh } = question;
  const [labels, known] = [
    new Set(targets.map(({ ref }) => formatWorkload(ref))),
    new Set(targets.map(({ ref }) => ref.name)),
  ];
  const fits = (incident: Incident) =>
    whatIf(sources, [incident], options).diagnostics.every(
      ({ path, severity }) => severity !== "error" || !path?.startsWith("incidents"),
    );
  const kept = chosen.flatMap((incident) => {
    const { names = [], selector } = incident.targets;
    const left = { ...incident, targets: { ...incident.targets, names: names.filter((name) => known.has(name)) } };
    if (isFresh || (names.length === 0 && !selector)) return incident;
    return (left.targets.names.length > 0 || selector) && fits(left) ? left : [];
  });
  return { chosen: kept, steps: steps.some(({ target }) => labels.has(formatWorkload(target))) ? steps : [] };
}

/** With none left, that of the user's first step, or else the loss of the target whose loss shows most. */
export function incidentsFor(
  question: Question,
  targets = targetsIn(question),
  picked = stillPicked(question, targets),
): Incident[] {
  if (picked.chosen.length > 0 || targets.length === 0) return [...picked.chosen];
  const step = picked.steps.find(({ target }) => targets.some(({ ref }) => ref.name === target.name));
  if (step)
    return [
      { type: "condition", targets: { names: [step.target.name] }, condition: step.condition, status: step.status },
    ];
  const up = targets.filter((target) => statusOf(target, readyOf(target.ref)) === "True");
  const names = (up.length > 0 ? up : targets).map(({ ref }) => ref.name);
  const outages = targets.length <= MOST_TRIED ? whatIfEach(question.sources, "target", question.options).outages : [];
  const telling = outages.filter(({ name, apps, moved }) => apps.length + moved > 0 && names.includes(name));
  const worst = telling.find(({ apps, moved }) => moved > 0 || apps.some(({ evicted }) => evicted > 0)) ?? telling[0];
  return [{ type: "down", targets: { names: worst ? [worst.name] : names.slice(0, 1) } }];
}
