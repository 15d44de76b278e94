// The picture of what moves from where to where.

import type { AppOutcome, Ref } from "kubetaint";
import { counted, type Tone, toneOf } from "kubetaint/wording";
import { html, nothing, svg, type TemplateResult } from "lit";
import { nameList } from "../more.js";
import { namer } from "../timeline/model.js";

/** On each side. The last stands for all the others. */
const MOST_PLACES = 6;
/** No name has a space, so these are no target's. */
const NOWHERE = "✕ nowhere";
const OTHERS = "other targets";

interface Flow {
  from: string;
  to: string;
  tone: Tone | undefined;
  app: string;
}

/** What is not replaced goes nowhere. */
function flowsOf(app: AppOutcome, nameOf: (app: Ref) => string): Flow[] {
  const tone = toneOf(app);
  const ends = [...app.to, ...(app.after.serving < app.before.serving ? [NOWHERE] : [])];
  // Which replica goes where is not known, and a line for every pair would be no clearer.
  return Array.from(
    { length: app.from.length > 0 && ends.length > 0 ? Math.max(app.from.length, ends.length) : 0 },
    (_, at) => {
      const [from = "", to = ""] = [app.from[at % app.from.length], ends[at % ends.length]];
      return { from, to, tone: to === NOWHERE ? tone : "good", app: nameOf(app.app) };
    },
  );
}

/** The busiest places keep their names. */
function limited(flows: Flow[], side: "from" | "to"): Flow[] {
  const counts = new Map<string, number>();
  for (const flow of flows) counts.set(flow[side], (counts.get(flow[side]) ?? 0) + 1);
  if (counts.size <= MOST_PLACES) return flows;
  const busiest = [...counts].sort(([, a], [, b]) => b - a).slice(0, MOST_PLACES - 1);
  const kept = new Set([NOWHERE, ...busiest.map(([name]) => name)]);
  return flows.map((flow) => (kept.has(flow[side]) ? flow : { ...flow, [side]: OTHERS }));
}

const distinct = (words: string[]): string[] => [...new Set(words)];

export function picture(apps: AppOutcome[]): TemplateResult | typeof nothing {
  const nameOf = namer(apps.map(({ app }) => app));
  const flows = limited(
    limited(
      apps.flatMap((app) => flowsOf(app, nameOf)),
      "from",
    ),
    "to",
  );
  if (flows.length === 0) return nothing;
  const [left, right] = [distinct(flows.map(({ from }) => from)), distinct(flows.map(({ to }) => to))];
  const height = (places: string[], name: string) => (100 * (places.indexOf(name) + 0.5)) / places.length;
  const lines = new Map(flows.map((flow) => [`${flow.from} ${flow.to}`, flow] as const).reverse());
  const line = ({ from, to, tone }: Flow) => {
    const [start, end] = [height(left, from), height(right, to)];
    return svg`<path data-style=${tone ?? nothing} class=${to === NOWHERE ? "lost" : ""} d="M0 ${start} C50 ${start} 50 ${end} 100 ${end}" />`;
  };
  const appsAt = (side: "from" | "to", name: string) =>
    distinct(flows.filter((flow) => flow[side] === name).map(({ app }) => app));
  const origin = (name: string) =>
    html`<li><p><b>${name}</b> <small>${counted(appsAt("from", name).length, "app")}</small></p></li>`;
  const end = (name: string) =>
    html`<li data-style=${flows.find(({ to }) => to === name)?.tone ?? nothing}><p><b>${name}</b> <small>${nameList(appsAt("to", name), 2)}</small></p></li>`;
  return html`<figure class="outage-flows" aria-label="What moves from where to where">
    <ul aria-label="From">${left.map(origin)}</ul>
    <div><svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${[...lines.values()].map(line)}</svg></div>
    <ul aria-label="To">${right.map(end)}</ul>
  </figure>`;
}
