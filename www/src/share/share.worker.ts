import { evaluate, type Options, place, trim, whatIf } from "kubetaint";
import { isSame } from "../data.js";
import { placeOf, type Sources } from "../documents.js";
import { incidentsFor, stillPicked } from "../outage/incidents.js";
import { incidentsOf, storedIncidents, type Work } from "../saving/work.js";
import { toOptions } from "../store.js";

const sourcesOf = (clusters: string, policies: string): Sources => [
  { file: "Clusters", text: clusters },
  { file: "Policies", text: policies },
];

/** What the views show, without the sentences, which quote messages that a link shortens. */
function answers(work: Work, options: Options): unknown {
  const sides = (work.before === undefined ? [work.policies] : [work.policies, work.before]).map((text) => {
    const sources = sourcesOf(work.clusters, text);
    const { placements, evictions } = place(sources, { ...options, brief: true });
    const incidents = incidentsFor({ sources, options, chosen: incidentsOf(work), steps: work.outage });
    const { apps, drain } = whatIf(sources, incidents, options);
    return [evaluate(sources, options).targets, placements, evictions, incidents, apps, drain];
  });
  return JSON.stringify(sides, (key, value) => (key === "summary" ? undefined : value));
}

/** The work as a link holds it, and what else the sender should know is left out. Throws if the answers would differ. */
export function redactWork(given: Work): { work: Work; leftOut: string[] } {
  const { clusters, policies, switches, tab } = given;
  const [sources, options] = [sourcesOf(clusters, policies), { ...toOptions(switches), now: new Date() }];
  // Under another tab, the sender cannot see the earlier policies, and may have deleted them on purpose.
  const before = tab === "Compare" ? given.before : undefined;
  const { chosen, steps } = stillPicked({ sources, options, chosen: incidentsOf(given), steps: given.outage });
  const whole = { clusters, policies, switches, before, ...storedIncidents(chosen), outage: steps, tab };
  const trimmed = (file: string, own = sources) => trim(own, { ...options, file });
  const { yaml, diagnostics } = trimmed("Clusters");
  const earlier = before && trimmed("Policies", sourcesOf(clusters, before)).yaml;
  const work = { ...whole, clusters: yaml, policies: trimmed("Policies").yaml, before: earlier };
  if (!isSame(answers(work, options), answers(whole, options)))
    throw new Error("Without the fields that links leave out, the results would differ. Send the files instead.");
  const unread = diagnostics.filter(({ severity, object, path }) => severity === "error" && !object && !path);
  const leftOut = [
    ...unread.slice(0, 1).map((error) => `text that cannot be read (${placeOf(error)} ${error.message})`),
    ...(before !== given.before && given.before !== policies ? ["the earlier policies in Compare"] : []),
  ];
  return { work, leftOut };
}
