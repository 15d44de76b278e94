import { type Kind, type KindRole, kinds, type Ref } from "kubetaint";
import { UsageError } from "./usage-error.js";

/** kubectl's abbreviations. A kind needs none to be named. */
const SHORT_NAMES = new Map([
  ["no", "node"],
  ["po", "pod"],
  ["deploy", "deployment"],
  ["rs", "replicaset"],
  ["sts", "statefulset"],
  ["ds", "daemonset"],
  ["cj", "cronjob"],
  ["pp", "propagationpolicy"],
  ["cpp", "clusterpropagationpolicy"],
  ["rb", "resourcebinding"],
  ["crb", "clusterresourcebinding"],
]);

let table: Kind[] | undefined;

/** The kinds that have a role, or all. */
function kindsWith(role?: KindRole): Kind[] {
  table ??= kinds();
  return table.filter((known) => !role || known.role === role);
}

export const kindNames = (role?: KindRole): string[] => kindsWith(role).map(({ kind }) => kind);

/** Takes what kubectl takes before the slash, and the group that its `-o name` prints after a dot. */
export function kindOf(written: string, role?: KindRole): string | undefined {
  const [word = ""] = written.toLowerCase().split(".");
  const singular = SHORT_NAMES.get(word) ?? word;
  return kindsWith(role).find(({ kind, resource }) => kind.toLowerCase() === singular || resource === word)?.kind;
}

export function readTarget(written: string): string | Ref {
  const [first = "", name, ...rest] = written.split("/");
  if (name === undefined) return written;
  const kind = kindOf(first, "target");
  if (kind && name && rest.length === 0) return { kind, name };
  const forms = ["NAME", ...kindNames("target").map((known) => `${known.toLowerCase()}/NAME`)];
  throw new UsageError(
    `"${written}" is not the name of a cluster or node`,
    `write ${forms.slice(0, -1).join(", ")} or ${forms.at(-1)}, before any file; a workload is KIND/NAME`,
  );
}

export function readWorkload(written: string): Ref {
  const [first = "", ...rest] = written.split("/");
  const kind = kindOf(first, "workload");
  const name = rest.pop();
  const [namespace, ...excess] = rest;
  if (kind && name && namespace !== "" && excess.length === 0) return { kind, name, ...(namespace && { namespace }) };
  throw new UsageError(
    `"${written}" is not the name of a workload`,
    'write KIND/NAME or KIND/NAMESPACE/NAME, before any file; "kubetaint place" lists the names',
  );
}
