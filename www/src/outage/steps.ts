// An incident as the steps of a timeline: it begins, and it ends once its evictions are done.

import type { Incident, Inspected, WhatIf } from "kubetaint";
import { formatCount } from "kubetaint/wording";
import type { OutageStep } from "../store.js";
import { LATEST_STEP } from "../timeline/clock.js";
import { readyOf, statusOf } from "../timeline/input.js";
import type { Suggested } from "../timeline/panel.js";

const BEGINS_AT = 30;
const USUAL_WAIT = 300;
const RECOVERS_AFTER = 90;
const MOST_TARGETS = 4;

export function stepsFor(
  incidents: Incident[],
  struckBy: (incident: Incident) => WhatIf["struck"],
  { apps }: WhatIf,
  targets: Inspected[],
): Omit<Suggested, "isOwn"> {
  const unshown = incidents
    .filter(({ type }) => type !== "down" && type !== "condition")
    .map(({ type }) => `A step sets a condition, so the timeline does not show this ${type}.`);
  const struck = incidents.flatMap((incident) =>
    incident.type === "down" || incident.type === "condition"
      ? struckBy(incident).map((own) => ({ ...own, incident }))
      : [],
  );
  if (struck.length === 0) return { steps: [], notes: unshown };
  const all = apps.flatMap(({ afterSeconds }) => afterSeconds ?? []);
  const waits = all.filter((wait) => BEGINS_AT + wait + RECOVERS_AFTER <= LATEST_STEP);
  const endsAt = BEGINS_AT + (waits.reduce((a, b) => Math.max(a, b), 0) || USUAL_WAIT) + RECOVERS_AFTER;
  const [begins, ends]: [OutageStep[], OutageStep[]] = [[], []];
  for (const { target, ready, incident } of struck.slice(0, MOST_TARGETS)) {
    const given = targets.find(({ ref, unnamed }) => !unnamed && ref.kind === target.kind && ref.name === target.name);
    if (!given) continue;
    const { condition, status } = incident.type === "down" ? { condition: readyOf(target), status: ready } : incident;
    const was = statusOf(given, condition);
    const after =
      incident.type === "down"
        ? "True"
        : ((["True", "False", "Unknown"] as const).find((own) => own === was) ?? "absent");
    begins.push({ at: BEGINS_AT, target, condition, status });
    ends.push({ at: endsAt, target, condition, status: after });
  }
  const notes = [
    "The incident begins at 0:30, and then ends. Change the steps to try a recovery.",
    struck.length > MOST_TARGETS && `They cover ${MOST_TARGETS} of its ${formatCount(struck.length)} targets.`,
    waits.length < all.length && "It ends before the evictions above that are more than 7 days away.",
    apps.some(({ unchecked }) => unchecked.some(({ type }) => type === "location")) &&
      "It shows evictions only of what the input shows running, where the answer above also assumes some.",
    ...unshown,
  ];
  return { steps: [...begins, ...ends], notes: notes.filter((note) => note !== false) };
}
