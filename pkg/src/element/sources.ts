// What a view's questions are about.

import type { Fleet, FleetSnapshot, Input, Options } from "kubetaint";
import type { TaintHistory } from "./fleet-rows.js";

export interface Manifests {
  input: Input;
  options: Options | undefined;
}

export interface LiveFleet {
  fleet: Fleet;
  history: TaintHistory;
}

/** A fleet in the form that survives `postMessage`. */
export interface FleetCopy {
  /** Tells this snapshot from any other, also where views share a worker. */
  id: string;
  snapshot: FleetSnapshot;
  history: TaintHistory;
}

export type DataSource = Manifests | LiveFleet | FleetCopy;
