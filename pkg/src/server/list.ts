import type { FleetObject } from "kubetaint";
import type { History } from "./history.js";
import type { ListOptions } from "./options.js";
import type { Resource } from "./resources.js";
import type { Selector } from "./selectors.js";
import { badRequest } from "./status.js";

export interface List {
  apiVersion: string;
  kind: string;
  metadata: { resourceVersion: string; continue?: string; remainingItemCount?: number };
  items: FleetObject[];
}

/** A token is its format's version, the version of the snapshot, and the last name given. */
function readToken(token: string): { version: number; after: string } {
  const [, version, after] = /^v1\.(\d+)\.(.+)$/s.exec(token) ?? [];
  if (!after) throw badRequest("invalid continue token");
  return { version: Number(version), after };
}

export function list(history: History, resource: Resource, selector: Selector, options: ListOptions): List {
  history.requireReached(options.version);
  const first = { version: (options.isExact && options.version) || history.version, after: "" };
  const { version, after } = options.token ? readToken(options.token) : first;
  const rest = history.list(resource.kind, version).filter(({ metadata }) => metadata.name > after);
  const items = rest.filter(selector.matches).slice(0, options.limit);
  const metadata: List["metadata"] = { resourceVersion: String(version) };
  const last = items.at(-1);
  // As on the real server, a full page has a next one if any object follows, selected or not.
  if (last && items.length === options.limit && last !== rest.at(-1)) {
    metadata.continue = `v1.${version}.${last.metadata.name}`;
    if (selector.isEmpty) metadata.remainingItemCount = rest.length - items.length;
  }
  return { apiVersion: resource.apiVersion, kind: `${resource.kind}List`, metadata, items };
}
