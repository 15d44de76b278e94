// Any page in the user's browser can reach loopback, directly or by a name that it rebinds to it.

import type { IncomingHttpHeaders } from "node:http";

export interface Allowed {
  origin: string | undefined;
  host: string | undefined;
}

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/** Why a request is refused, if it is. */
export function objection({ host = "", origin }: IncomingHttpHeaders, allowed: Allowed): string | undefined {
  const name = host.toLowerCase().replace(/:\d+$/, "");
  if (!LOOPBACK.includes(name) && name !== allowed.host) {
    return `the host ${JSON.stringify(host)} is not allowed; see --allow-host`;
  }
  if (origin === undefined || origin === allowed.origin || origin === `http://${host}`) return undefined;
  return `the origin ${JSON.stringify(origin)} is not allowed; see --allow-origin`;
}

export function corsHeaders(headers: IncomingHttpHeaders, allowed: Allowed): Record<string, string> {
  if (!allowed.origin || headers.origin !== allowed.origin) return {};
  return {
    "access-control-allow-origin": allowed.origin,
    "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
    "access-control-allow-headers": headers["access-control-request-headers"] ?? "content-type",
    "access-control-expose-headers": "warning",
    vary: "origin",
  };
}
