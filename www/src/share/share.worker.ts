import { type Diagnostic, evaluate, type Options, place, trim, whatIf } from "kubetaint";
import { isSame } from "../data.js";
import { placeOf, type Sources } from "../documents.js";
import { incidentsFor, stillPicked } from "../outage/incidents.js";
import { refusals } from "../refusals.js";
import { incidentsOf, storedIncidents, type Work } from "../saving/work.js";
import { toOptions } from "../store.js";

/** It cannot be read either, so the reader too is told that a part is missing. */
const GAP = "---\n[ Text that could not be read is left out of this link.\n";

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
  const unread: Diagnostic[] = [];
  function trimmed(file: string, own = sources): string {
    const { yaml, diagnostics } = trim(own, { ...options, file });
    const errors = refusals(diagnostics).filter((error) => error.file === file);
    if (errors.length === 0) return yaml;
    const kept = new Set(refusals(trim(yaml, options).diagnostics).map(({ message }) => message));
    const lost = errors.filter(({ message }) => !kept.has(message));
    unread.push(...lost);
    return lost.length > 0 ? yaml + GAP : yaml;
  }
  const work = {
    ...whole,
    clusters: trimmed("Clusters"),
    policies: trimmed("Policies"),
    before: before && trimmed("Policies", sourcesOf(clusters, before)),
  };
  if (!isSame(answers(work, options), answers(whole, options)))
    throw new Error("Without the fields that links leave out, the results would differ. Send the files instead.");
  const leftOut = [
    ...unread.slice(0, 1).map((error) => `text that cannot be read (${placeOf(error)} ${error.message})`),
    ...(before !== given.before && given.before !== policies ? ["the earlier policies in Compare"] : []),
  ];
  return { work, leftOut };
}
