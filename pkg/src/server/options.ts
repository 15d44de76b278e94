// The parameters of each verb, checked as the API server checks them.

import { isMap, type JsonMap } from "./json.js";
import { badRequest, fault, invalid } from "./status.js";

function refuser(kind: string) {
  return (isWrong: unknown, field: string, message: string) => {
    if (isWrong) throw invalid({ group: "meta.k8s.io", kind }, "", [fault(field, message)]);
  };
}

const unsupported = (value: unknown, supported: string[]) =>
  `Unsupported value: ${JSON.stringify(value)}: supported values: "${supported.join('", "')}"`;

/** Anything but `0` and `false` is true, even nothing. */
export function flag(query: URLSearchParams, name: string): boolean | undefined {
  const value = query.get(name);
  return value === null ? undefined : !/^(0|false)$/i.test(value);
}

function integer(query: URLSearchParams, name: string): number {
  const value = query.get(name) ?? "0";
  if (!/^[+-]?\d{1,18}$/.test(value)) throw badRequest(`${name}: ${JSON.stringify(value)} is not an integer`);
  return Number(value);
}

/** Undefined asks for the latest, and 0 for any. */
export function versionOf(query: URLSearchParams): number | undefined {
  const value = query.get("resourceVersion");
  if (value && !/^\d{1,19}$/.test(value)) throw badRequest(`invalid resource version: ${JSON.stringify(value)}`);
  return value ? Number(value) : undefined;
}

function isDryRun(kind: string, values: unknown[]): boolean {
  const isWrong = values.some((value) => value !== "All");
  refuser(kind)(isWrong, "dryRun", unsupported(values, ["All"]));
  return values.length > 0;
}

export type ListOptions = ReturnType<typeof listOptions>;

export function listOptions(query: URLSearchParams) {
  const refuse = refuser("ListOptions");
  const [limit, timeoutSeconds] = [integer(query, "limit"), integer(query, "timeoutSeconds")];
  const [version, match, token] = [versionOf(query), query.get("resourceVersionMatch"), query.get("continue")];
  const [watch, initial] = [flag(query, "watch"), flag(query, "sendInitialEvents")];
  const forbid = (isWrong: unknown, why: string) => refuse(isWrong, "resourceVersionMatch", `Forbidden: ${why}`);
  const matches = watch ? ["NotOlderThan"] : ["Exact", "NotOlderThan"];
  refuse(match && !matches.includes(match), "resourceVersionMatch", unsupported(match, matches));
  forbid(match && token, "it cannot be used with continue");
  if (watch) {
    forbid(initial !== undefined && !match, "sendInitialEvents needs it to be NotOlderThan");
    forbid(initial === undefined && match, "a watch takes it only with sendInitialEvents");
  } else {
    forbid(match && version === undefined, "it needs a resourceVersion");
    forbid(match === "Exact" && version === 0, 'it cannot be Exact for resourceVersion "0"');
    refuse(initial !== undefined, "sendInitialEvents", "Forbidden: only a watch takes it");
    if (token && version) throw badRequest("specifying resource version is not allowed when using continue");
  }
  return {
    watch,
    version,
    token,
    timeoutSeconds,
    // The real server answers version 0 from its cache, in one page.
    limit: limit > 0 && (version !== 0 || token) ? limit : Infinity,
    isExact: match === "Exact" || (!match && limit > 0 && Boolean(version)),
    sendInitialEvents: initial ?? !version,
    bookmarks: flag(query, "allowWatchBookmarks"),
  };
}

export type WriteOptions = ReturnType<typeof writeOptions>;

const VALIDATIONS = ["Ignore", "Strict", "Warn"];

export function writeOptions(
  verb: "Create" | "Update" | "Patch",
  query: URLSearchParams,
  agent: string,
  isApply = false,
) {
  const refuse = refuser(`${verb}Options`);
  const [manager, validation] = [query.get("fieldManager") ?? "", query.get("fieldValidation") || "Warn"];
  const force = verb === "Patch" ? flag(query, "force") : undefined;
  refuse(isApply && !manager, "fieldManager", "Required value: is required for apply patch");
  refuse(!isApply && force !== undefined, "force", "Forbidden: may not be specified for non-apply patch");
  refuse(!/^\P{C}{0,128}$/u.test(manager), "fieldManager", "Invalid value: at most 128 printable characters");
  refuse(!VALIDATIONS.includes(validation), "fieldValidation", unsupported(validation, VALIDATIONS));
  return {
    verb,
    isApply,
    force,
    validation,
    dryRun: isDryRun(`${verb}Options`, query.getAll("dryRun")),
    manager: manager || agent.split("/")[0]?.slice(0, 128) || "unknown",
  };
}

export type DeleteOptions = ReturnType<typeof deleteOptions>;

const PROPAGATIONS = ["Foreground", "Background", "Orphan"];

/**
 * A body stands in for the query. The real server then ignores even `?dryRun=All` and deletes; here either asks for a
 * dry run. The grace period is checked and unused: only pods have one.
 */
export function deleteOptions(query: URLSearchParams, body: JsonMap | undefined) {
  const refuse = refuser("DeleteOptions");
  const given: JsonMap = body ?? {
    gracePeriodSeconds: integer(query, "gracePeriodSeconds"),
    propagationPolicy: query.get("propagationPolicy"),
    orphanDependents: flag(query, "orphanDependents"),
  };
  const { propagationPolicy: policy, orphanDependents: orphan } = given;
  const [dryRun, preconditions] = [given.dryRun ?? [], given.preconditions ?? {}];
  const isTyped =
    Number.isInteger(given.gracePeriodSeconds ?? 0) &&
    typeof (orphan ?? false) === "boolean" &&
    (given.kind ?? "DeleteOptions") === "DeleteOptions";
  if (!isTyped || !Array.isArray(dryRun) || !isMap(preconditions)) throw badRequest("the body is not DeleteOptions");
  if (policy != null) {
    refuse(!PROPAGATIONS.includes(policy as string), "propagationPolicy", unsupported(policy, PROPAGATIONS));
    refuse(orphan != null, "propagationPolicy", "Invalid value: it cannot be set with orphanDependents");
  }
  const finalizer =
    policy === "Foreground" ? "foregroundDeletion" : policy === "Orphan" || orphan ? "orphan" : undefined;
  return {
    dryRun: isDryRun("DeleteOptions", [...dryRun, ...query.getAll("dryRun")]),
    preconditions,
    finalizer,
    pendingCode: orphan === false ? 202 : 200,
  };
}
