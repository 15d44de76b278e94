import type { Work } from "../saving/work.js";
import type { State } from "../store.js";
import { EXAMPLES, type Example } from "./list.js";
import { OPENING } from "./opening.js";

/** Lines added and lines deleted, together. */
const MOST_TRIED_LINES = 12;

const TEXTS = import.meta.glob<string>("./*/*.yaml", { query: "?raw", import: "default", eager: true });

export function workOf({ id, switches, outage = [], tab = OPENING.tab }: Example): Work {
  const [clusters = "", policies = "", before] = ["clusters", "policies", "before"].map(
    (name) => TEXTS[`./${id}/${name}.yaml`],
  );
  return { clusters, policies, before, switches: { ...OPENING.switches, ...switches }, outage, tab };
}

const missing = (lines: string[], from: string[]): number => lines.filter((line) => !from.includes(line)).length;

/** Whether this is an example with at most a few lines changed, as each invites the reader to try. */
export function isTriedExample({ documents: { Clusters, Policies } }: State): boolean {
  return [OPENING, ...EXAMPLES.map(workOf)].some(({ clusters, policies }) => {
    const given = `${clusters}\n${policies}`.split("\n");
    if (Math.abs(Clusters.lines + Policies.lines - given.length) > MOST_TRIED_LINES) return false;
    const present = [...Clusters.iterLines(), ...Policies.iterLines()];
    return missing(present, given) + missing(given, present) <= MOST_TRIED_LINES;
  });
}
