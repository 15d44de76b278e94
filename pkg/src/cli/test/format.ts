// What scenario.schema.json accepts, as types. A faulty item of a list is undefined.

import type { Options } from "kubetaint";

export type Duration = number | string;

export interface Load {
  files?: (string | undefined)[];
  objects?: (object | undefined)[];
}

export interface ExpectedEviction {
  workload: string;
  from: string;
  ago?: Duration;
  in?: Duration;
}

export interface Expect {
  taints?: Record<string, string[]>;
  placements?: Record<string, string[]>;
  evictions?: { done?: ExpectedEviction[]; pending?: ExpectedEviction[] };
}

export type ConditionStatus = "True" | "False" | "Unknown" | "absent" | boolean;

export interface Step {
  set?: Record<string, Record<string, ConditionStatus>>;
  apply?: Load;
  delete?: string;
  wait?: Duration;
  restart?: "karmada";
  expect?: Expect;
}

export interface Scenario extends Load {
  name?: string;
  options?: Options;
  steps?: (Step | undefined)[];
}

/** From the top of a scenario to one of its values. */
export type Path = (string | number)[];

const UNITS = { h: 3600, m: 60, s: 1 };

export function secondsOf(duration: Duration): number {
  if (typeof duration === "number") return duration;
  return Object.entries(UNITS).reduce((sum, [unit, size]) => {
    return sum + Number(duration.match(`(\\d+)${unit}`)?.[1] ?? 0) * size;
  }, 0);
}
