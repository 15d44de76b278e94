// The flags that say whether a live API server is read, and which.

import type { Arguments } from "../arguments.js";
import type { Flag } from "../flag.js";
import { UsageError } from "../usage-error.js";

export const LIVE: Flag = { name: "live", help: "Read what the question needs with your kubectl get" };
const CONTEXT: Flag = { name: "context", value: "NAME", help: "The kubeconfig context to read" };
const KUBECONFIG: Flag = { name: "kubeconfig", value: "FILE", help: "The kubeconfig file to use" };
const NAMESPACE: Flag = { name: "namespace", short: "n", value: "NAME", help: "Read this namespace, not all of them" };
const ALL_NAMESPACES: Flag = { name: "all-namespaces", short: "A", help: "Read every namespace, as is the default" };

export const LIVE_FLAGS: Flag[] = [LIVE, CONTEXT, KUBECONFIG, NAMESPACE, ALL_NAMESPACES];

export interface Access {
  /** For every call of kubectl. */
  flags: string[];
  /** Absent for all of them. */
  namespace: string | undefined;
}

/** Undefined when only files are to be read. */
export function readAccess(args: Arguments): Access | undefined {
  if (!args.isOn(LIVE)) {
    const stray = args.all(LIVE_FLAGS).find(({ flag }) => flag !== LIVE)?.flag;
    if (stray) throw new UsageError(`--${stray.name} is for kubectl, which runs only with --live`, "add --live");
    return undefined;
  }
  return {
    flags: args.all([CONTEXT, KUBECONFIG]).map(({ flag, value }) => `--${flag?.name}=${value}`),
    namespace: args.isOn(ALL_NAMESPACES) ? undefined : args.value(NAMESPACE),
  };
}
