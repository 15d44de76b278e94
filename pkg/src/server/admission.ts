// The fleet judges an object. This puts its verdict as the API server would.

import type { Diagnostic, FleetObject } from "kubetaint";
import { filterFields } from "./json.js";
import type { WriteOptions } from "./options.js";
import type { Resource } from "./resources.js";
import { alreadyExists, badRequest, fault, invalid, StatusError } from "./status.js";

const WEBHOOK_CODES = ["duplicate-taint", "no-execute-not-allowed"];
const TYPE_CODES = ["wrong-type", "unquoted-string"];
/** The fleet reports only so many faults at a time. */
const MAX_PRUNINGS = 20;

type Failure = Error & { code?: string; diagnostics?: Diagnostic[] };

/** Drops the fields that `check` finds unknown, and names them. Its other faults wait for the write. */
export function prune(given: FleetObject, check: (object: object) => void): { object: FleetObject; unknown: string[] } {
  let object = given;
  const unknown: string[] = [];
  for (let round = 0; round < MAX_PRUNINGS; round++) {
    const paths = new Set<string>();
    try {
      check(object);
    } catch (error) {
      for (const { code, path } of (error as Failure).diagnostics ?? [])
        if (code === "unknown-field" && path) paths.add(path);
    }
    const found = unknown.length;
    object = filterFields(object, (_, path) => !(paths.has(path) && unknown.push(path)));
    if (unknown.length === found) break;
  }
  return { object, unknown };
}

/** A body that cannot be decoded is a bad request, but a patch that leads to one is invalid. */
export function undecodable(
  resource: Resource,
  name: string,
  { verb, isApply }: WriteOptions,
  why: string,
): StatusError {
  if (verb === "Patch" && !isApply) return invalid(resource, name, [fault("patch", why)]);
  return badRequest(`the body cannot be handled as a ${resource.kind}: ${why}`);
}

export function toStatusError(error: unknown, resource: Resource, name: string, options: WriteOptions): unknown {
  const { code, message, diagnostics = [] } = error as Failure;
  if (code === "already-exists") return alreadyExists(resource, name);
  if (code !== "invalid") return error;
  const mistyped = diagnostics.find(
    ({ code, path }) => TYPE_CODES.includes(code) && (!resource.isCustom || path?.startsWith("metadata")),
  );
  if (mistyped) return undecodable(resource, name, options, `${mistyped.path}: ${mistyped.message}`);
  if (resource.isCustom && diagnostics.length > 0 && diagnostics.every(({ code }) => WEBHOOK_CODES.includes(code))) {
    return new StatusError(
      403,
      "Forbidden",
      `admission webhook "clustertaintpolicy.karmada.io" denied the request: ${message}`,
    );
  }
  const causes = diagnostics.map(({ path, message }) => fault(path ?? "object", message));
  const [, field = "object", why = message] = /^([\w.]+): (.*)$/s.exec(message) ?? [];
  return invalid(resource, name, causes.length > 0 ? causes : [fault(field, why)]);
}
