// Refusals, as Kubernetes `Status` objects.

import type { Resource } from "./resources.js";

export interface Cause {
  reason: string;
  message: string;
  field?: string;
}

export class StatusError extends Error {
  readonly code: number;
  readonly status: object;

  constructor(code: number, reason: string | undefined, message: string, details?: object) {
    super(message);
    this.code = code;
    this.status = { kind: "Status", apiVersion: "v1", metadata: {}, status: "Failure", message, reason, details, code };
  }
}

export const detailsOf = ({ group, plural }: Resource, name: string) => ({ name, group, kind: plural });
const named = ({ group, plural }: Resource, name: string) => `${plural}.${group} ${JSON.stringify(name)}`;

export const badRequest = (message: string) => new StatusError(400, "BadRequest", message);
export const tooLarge = (message: string) =>
  new StatusError(413, "RequestEntityTooLarge", `Request entity too large: ${message}`);
export const expired = (version: number, oldest: number) =>
  new StatusError(410, "Expired", `too old resource version: ${version} (${oldest})`);

export const notFound = (resource: Resource, name: string) =>
  new StatusError(404, "NotFound", `${named(resource, name)} not found`, detailsOf(resource, name));

export const alreadyExists = (resource: Resource, name: string) =>
  new StatusError(409, "AlreadyExists", `${named(resource, name)} already exists`, detailsOf(resource, name));

export function conflict(resource: Resource, name: string, why: string): StatusError {
  const message = `Operation cannot be fulfilled on ${named(resource, name)}: ${why}`;
  return new StatusError(409, "Conflict", message, detailsOf(resource, name));
}

export const fault = (field: string, message: string): Cause => ({ reason: "FieldValueInvalid", message, field });

export function invalid({ group, kind }: Pick<Resource, "group" | "kind">, name: string, causes: Cause[]): StatusError {
  const faults = causes.map(({ field, message }) => `${field}: ${message}`).join(", ");
  const message = `${kind}.${group} ${JSON.stringify(name)} is invalid: ${faults}`;
  return new StatusError(422, "Invalid", message, { name, group, kind, causes });
}
