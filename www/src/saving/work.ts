import type { Incident } from "kubetaint";
import { toInput, toText } from "../documents.js";
import { DEFAULT_SWITCHES, type OutageStep, type State, type Switches } from "../store.js";

/** The store's state as plain data, which links and saved work both hold. */
export interface Work {
  clusters: string;
  policies: string;
  switches: Switches;
  before?: string | undefined;
  incident?: Incident | undefined;
  /** The further incidents that happen with it. */
  alongside?: Incident[];
  outage: readonly OutageStep[];
  tab: string;
}

/** Version 1 knows the Outage tab by this name. */
const STORED_OUTAGE = "Timeline";

export const incidentsOf = ({ incident, alongside = [] }: Work): Incident[] =>
  incident ? [incident, ...alongside] : [];

export const storedIncidents = ([incident, ...alongside]: readonly Incident[]): Pick<
  Work,
  "incident" | "alongside"
> => ({
  ...(incident && { incident }),
  ...(alongside.length > 0 && { alongside }),
});

export function toWork({ documents, tab, incidents, ...rest }: State): Work {
  const [clusters = "", policies = ""] = toInput(documents).map(({ text }) => text);
  return { clusters, policies, ...rest, ...storedIncidents(incidents), tab: tab === "Outage" ? STORED_OUTAGE : tab };
}

export function toState(work: Work): State {
  const { clusters, policies, switches, before, outage, tab } = work;
  const documents = { Clusters: toText(clusters), Policies: toText(policies) };
  return {
    documents,
    switches,
    before,
    incidents: incidentsOf(work),
    outage,
    tab: tab === STORED_OUTAGE ? "Outage" : tab,
  };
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

const areWords = (words: unknown): boolean => Array.isArray(words) && words.every((word) => typeof word === "string");

function isIncident(incident: Incident): boolean {
  const { names = [], selector = "" } = incident.targets;
  if (!areWords(names) || !areWords([selector])) return false;
  if (incident.type === "condition") return areWords([incident.condition]) && STATUSES.includes(incident.status);
  return incident.type === "taint" ? areWords(incident.specs) : ["down", "cordon", "drain"].includes(incident.type);
}

/** Checks data that came from outside the page, and throws if any of it is amiss. */
export function readWork(data: unknown): Work {
  const { clusters, policies, switches, before, outage, tab } = data as Work;
  const incidents = incidentsOf(data as Work);
  const flags = Object.keys(DEFAULT_SWITCHES).map((name) => [name, switches[name as keyof Switches]]);
  const isSound =
    [clusters, policies, tab, before === undefined ? "" : before].every((text) => typeof text === "string") &&
    flags.every(([, flag]) => typeof flag === "boolean" || flag === null) &&
    incidents.every(isIncident) &&
    outage.every(isStep);
  if (!isSound) throw new Error("the work is damaged");
  return {
    clusters,
    policies,
    switches: Object.fromEntries(flags),
    before,
    ...storedIncidents(incidents),
    outage,
    tab,
  };
}
