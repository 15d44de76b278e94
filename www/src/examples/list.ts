import type { Work } from "../saving/work.js";

/** The texts are the files of the folder named `id`: clusters.yaml, policies.yaml and, to compare with, before.yaml. */
export interface Example extends Partial<Pick<Work, "tab" | "incident" | "outage">> {
  id: string;
  title: string;
  switches?: Partial<Work["switches"]>;
}

const virginia = { kind: "Cluster", name: "virginia" };

/** The page opens on the first. */
export const STARTERS: [Example, ...Example[]] = [
  {
    id: "failover",
    title: "One app moves, and one is lost",
    tab: "Outage",
    incident: { type: "down", targets: { names: ["dublin"] } },
  },
  { id: "fleet", title: "A small fleet" },
];

/** Each teaches a trap. */
export const EXAMPLES: Example[] = [
  { id: "unreported", title: "An unreported condition matches nothing" },
  { id: "voided", title: "One bad taint voids the whole update" },
  { id: "removal-wins", title: "Removal wins over adding" },
  { id: "unquoted", title: "An unquoted False is refused" },
  {
    id: "stock",
    title: "A stock Karmada runs no policy",
    switches: { failover: false, allowNoExecute: false, evictOnNoExecute: false, allowPreferNoSchedule: false },
  },
  { id: "first-toleration", title: "The first toleration wins", tab: "Workloads" },
  { id: "overflow", title: "9999999999 seconds evicts at once", tab: "Workloads" },
  { id: "left-behind", title: "A renamed taint is left behind", tab: "Compare" },
  { id: "readiness", title: "A node is tainted until its driver is ready" },
  { id: "ocm", title: "A Placement drops an unreachable cluster", tab: "Workloads" },
  {
    id: "outage",
    title: "A second outage restarts the clock",
    tab: "Outage",
    outage: [
      { at: 60, target: virginia, condition: "Ready", status: "False" },
      { at: 300, target: virginia, condition: "Ready", status: "True" },
      { at: 360, target: virginia, condition: "Ready", status: "False" },
    ],
  },
];
