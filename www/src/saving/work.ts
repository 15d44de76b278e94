import { toInput, toText } from "../documents.js";
import { DEFAULT_SWITCHES, type OutageStep, type State, type Switches } from "../store.js";

/** The store's state as plain data, which links and saved work both hold. */
export interface Work {
  clusters: string;
  policies: string;
  switches: Switches;
  before?: string | undefined;
  outage: readonly OutageStep[];
  tab: string;
}

export function toWork({ documents, ...rest }: State): Work {
  const [clusters = "", policies = ""] = toInput(documents).map(({ text }) => text);
  return { clusters, policies, ...rest };
}

export function toState({ clusters, policies, switches, before, outage, tab }: Work): State {
  return { documents: { Clusters: toText(clusters), Policies: toText(policies) }, switches, before, outage, tab };
}

const STATUSES: unknown[] = ["True", "False", "Unknown", "absent"];

function isStep(step: OutageStep | undefined): boolean {
  const words = [step?.target?.kind, step?.target?.name, step?.condition];
  return (
    !!step &&
    Number.isFinite(step.at) &&
    step.at >= 0 &&
    STATUSES.includes(step.status) &&
    words.every((word) => typeof word === "string")
  );
}

/** Checks data that came from outside the page, and throws if any of it is amiss. */
export function readWork(data: unknown): Work {
  const { clusters, policies, switches, before, outage, tab } = data as Work;
  const flags = Object.keys(DEFAULT_SWITCHES).map((name) => [name, switches[name as keyof Switches]]);
  const isSound =
    [clusters, policies, tab, before === undefined ? "" : before].every((text) => typeof text === "string") &&
    flags.every(([, flag]) => typeof flag === "boolean") &&
    outage.every(isStep);
  if (!isSound) throw new Error("the work is damaged");
  return { clusters, policies, switches: Object.fromEntries(flags), before, outage, tab };
}
