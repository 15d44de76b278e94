import { evaluate, type Options } from "kubetaint";
import type { Arguments } from "./arguments.js";
import type { Flag } from "./flag.js";
import { UsageError } from "./usage-error.js";

const EXAMPLE_TIME = "2026-01-31T09:30:00Z";

const NOW: Flag = {
  name: "now",
  value: "TIME",
  help: `Evaluate at this time, such as ${EXAMPLE_TIME}`,
};

type Switches<Group> = Record<keyof NonNullable<Group>, Flag>;

// An option that the library gains fails to compile here until it has a flag.
const KARMADA: Switches<Options["karmada"]> = {
  failover: {
    name: "failover",
    onByDefault: true,
    help: "Karmada's Failover gate is off: no policy runs",
  },
  allowNoExecute: {
    name: "allow-no-execute",
    onByDefault: true,
    help: "Karmada refuses a policy with a NoExecute taint",
  },
  evictOnNoExecute: {
    name: "evict-on-no-execute",
    onByDefault: true,
    help: "NoExecute on a cluster blocks but evicts nothing",
  },
  allowPreferNoSchedule: {
    name: "allow-prefer-no-schedule",
    onByDefault: true,
    help: "PreferNoSchedule voids a cluster's whole update",
  },
};

const KUBERNETES: Switches<Options["kubernetes"]> = {
  comparisonOperators: {
    name: "comparison-operators",
    help: "Kubernetes accepts Lt and Gt in tolerations",
  },
};

export const OPTION_FLAGS: Flag[] = [NOW, ...Object.values(KARMADA), ...Object.values(KUBERNETES)];

function given(args: Arguments, switches: Record<string, Flag>): Record<string, boolean> {
  return Object.fromEntries(
    Object.entries(switches).flatMap(([option, flag]) => {
      const on = args.isOn(flag);
      return on === undefined ? [] : [[option, on]];
    }),
  );
}

/** Asks the library now, so that a wrong time is reported before any wait for input. */
function checkTime(now: string): void {
  try {
    evaluate([], { now });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new UsageError(`--now needs a time, not "${now}"`, `write it like ${EXAMPLE_TIME}`);
  }
}

/** Holds only what the flags say, so the library's defaults apply to the rest. */
export function readOptions(args: Arguments): Options {
  const switches = { karmada: given(args, KARMADA), kubernetes: given(args, KUBERNETES) };
  const now = args.value(NOW);
  if (now === undefined) return switches;
  checkTime(now);
  return { now, ...switches };
}
