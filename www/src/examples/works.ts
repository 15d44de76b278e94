import { isSame } from "../data.js";
import type { Work } from "../saving/work.js";
import { DEFAULT_SWITCHES, FAILOVER_ON } from "../store.js";
import { EXAMPLES, type Example, STARTERS } from "./list.js";

const TEXTS = import.meta.glob<string>("./*/*.yaml", { query: "?raw", import: "default", eager: true });

export function workOf({ id, switches, incident, outage = [], tab = "Taints" }: Example): Work {
  const [clusters = "", policies = "", before] = ["clusters", "policies", "before"].map(
    (name) => TEXTS[`./${id}/${name}.yaml`],
  );
  return {
    clusters,
    policies,
    before,
    switches: { ...DEFAULT_SWITCHES, ...FAILOVER_ON, ...switches },
    incident,
    outage,
    tab,
  };
}

export const OPENING = workOf(STARTERS[0]);

export const isExampleText = (text: string): boolean => Object.values(TEXTS).includes(text);

/** Whether it is an example with nothing of the user's in it, however they have looked at it. */
export function isExample({ clusters, policies, before, outage }: Work): boolean {
  const isIt = (own: Work) => own.clusters === clusters && own.policies === policies && isSame(own.outage, outage);
  return (before === undefined || isExampleText(before)) && [...STARTERS, ...EXAMPLES].map(workOf).some(isIt);
}
