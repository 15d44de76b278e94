import clusters from "../example/clusters.yaml?raw";
import policies from "../example/policies.yaml?raw";
import type { Work } from "../saving/work.js";
import { DEFAULT_SWITCHES } from "../store.js";

export const OPENING: Work = { clusters, policies, switches: DEFAULT_SWITCHES, outage: [], tab: "Taints" };
