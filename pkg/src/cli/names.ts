import type { Ref } from "kubetaint";
import { UsageError } from "./usage-error.js";

/** Each kind with kubectl's short name for it. */
type Kinds = Record<string, string | undefined>;

const TARGETS: Kinds = { Cluster: undefined, Node: "no" };
const WORKLOADS: Kinds = {
  Pod: "po",
  Deployment: "deploy",
  ReplicaSet: "rs",
  StatefulSet: "sts",
  DaemonSet: "ds",
  Job: undefined,
  CronJob: "cj",
  PropagationPolicy: "pp",
  ClusterPropagationPolicy: "cpp",
  ResourceBinding: "rb",
  ClusterResourceBinding: "crb",
};

/** Takes what kubectl takes before the slash, and the group that its `-o name` prints after a dot. */
function kindOf(written: string, kinds: Kinds): string | undefined {
  const word = written.toLowerCase().split(".")[0];
  return Object.keys(kinds).find((kind) => {
    const singular = kind.toLowerCase();
    return [singular, `${singular.replace(/y$/, "ie")}s`, kinds[kind]].includes(word);
  });
}

export function readTarget(written: string): string | Ref {
  const [first = "", name, ...rest] = written.split("/");
  if (name === undefined) return written;
  const kind = kindOf(first, TARGETS);
  if (kind && name && rest.length === 0) return { kind, name };
  throw new UsageError(
    `"${written}" is not the name of a cluster or node`,
    "write NAME, cluster/NAME or node/NAME, before any file; a workload needs --on TARGET",
  );
}

export function readWorkload(written: string): Ref {
  const [first = "", ...rest] = written.split("/");
  const kind = kindOf(first, WORKLOADS);
  const name = rest.pop();
  const [namespace, ...excess] = rest;
  if (kind && name && namespace !== "" && excess.length === 0) return { kind, name, ...(namespace && { namespace }) };
  throw new UsageError(
    `"${written}" is not the name of a workload`,
    'write KIND/NAME or KIND/NAMESPACE/NAME, before any file; "kubetaint place" lists the names',
  );
}
