// One request: its route, its verb and its answer.

import type { Fleet, FleetObject } from "kubetaint";
import { mediaType, parseBody, readText } from "./body.js";
import { remove } from "./delete.js";
import { DOCUMENTS } from "./discovery.js";
import type { History } from "./history.js";
import { isMap } from "./json.js";
import { list } from "./list.js";
import { deleteOptions, listOptions, versionOf, writeOptions } from "./options.js";
import { RESOURCES, type Resource } from "./resources.js";
import { selectorOf } from "./selectors.js";
import { badRequest, detailsOf, notFound, StatusError } from "./status.js";
import { toTable } from "./table.js";
import { watch } from "./watch.js";
import { APPLY_PATCH, create, PATCHES, SCHEMALESS_PATCHES, update } from "./write.js";

const JSON_TYPE = "application/json";
const OBJECT_TYPES = [JSON_TYPE, "application/yaml"];
const MAX_WARNINGS = 20;
const MAX_WARNING_CHARACTERS = 256;

interface Route {
  resource: Resource;
  /** Empty for the collection. */
  name: string;
  subresource: string | undefined;
}

function routeOf(path: string): Route {
  const [, collection, name = "", subresource] =
    /^\/apis\/([^/]+\/[^/]+\/[^/]+)(?:\/([^/]+)(?:\/(status))?)?$/.exec(path) ?? [];
  const resource = RESOURCES.find(({ apiVersion, plural }) => collection === `${apiVersion}/${plural}`);
  if (!resource) throw new StatusError(404, "NotFound", "the server could not find the requested resource");
  try {
    return { resource, name: decodeURIComponent(name), subresource };
  } catch {
    throw badRequest("the name in the URL has a bad escape");
  }
}

export class RequestHandler {
  readonly #fleet: Fleet;
  readonly #history: History;
  readonly #request: Request;
  readonly #path: string;
  readonly #query: URLSearchParams;
  readonly #headers = new Headers({ "content-type": JSON_TYPE, "cache-control": "no-cache, private" });
  #warnings = 0;

  constructor(fleet: Fleet, history: History, request: Request) {
    const url = new URL(request.url);
    this.#fleet = fleet;
    this.#history = history;
    this.#request = request;
    this.#path = url.pathname.replace(/\/$/, "");
    this.#query = url.searchParams;
  }

  async answer(): Promise<Response> {
    try {
      return await this.#dispatch(await readText(this.#request));
    } catch (error) {
      const refusal =
        error instanceof StatusError
          ? error
          : new StatusError(500, "InternalError", `Internal error occurred: ${error}`);
      return this.#json(refusal.status, refusal.code);
    }
  }

  #dispatch(text: string): Response | Promise<Response> {
    const { method } = this.#request;
    const document = DOCUMENTS.get(this.#path);
    if (document && method === "GET") {
      // kubectl wants OpenAPI 2 as protobuf, in which no bytes are a document with no schemas.
      if (this.#path !== "/openapi/v2" || !this.#accepts(/protobuf/)) return this.#json(document);
      return new Response(new Uint8Array(), { headers: { "content-type": "application/octet-stream" } });
    }
    if (!document) {
      const route = routeOf(this.#path);
      if (method === "GET") return route.name ? this.#get(route) : this.#list(route);
      if (method === "DELETE" && !route.subresource) return this.#delete(route, text);
      if (method === "POST" && !route.name) return this.#write("Create", route, text);
      if (method === "PUT" && route.name) return this.#write("Update", route, text);
      if (method === "PATCH" && route.name) return this.#write("Patch", route, text);
    }
    throw new StatusError(405, "MethodNotAllowed", "the server does not allow this method on the requested resource");
  }

  #accepts(pattern: RegExp): boolean {
    return pattern.test(this.#request.headers.get("accept") ?? "");
  }

  #json(value: object, status = 200): Response {
    const indent = /^(1|t|true)$/i.test(this.#query.get("pretty") ?? "") ? 2 : 0;
    return new Response(`${JSON.stringify(value, null, indent)}\n`, { status, headers: this.#headers });
  }

  #warn(message: string): void {
    if (++this.#warnings > MAX_WARNINGS) return;
    const ascii = message.slice(0, MAX_WARNING_CHARACTERS).replace(/[^ -~]/g, "?");
    this.#headers.append("warning", `299 - ${JSON.stringify(ascii)}`);
  }

  /** Undefined unless the client asks for a table. */
  #tabulator(resource: Resource) {
    if (!this.#accepts(/^[^,]*;\s*as=Table\b/)) return undefined;
    return (objects: FleetObject[], metadata: object = { resourceVersion: objects[0]?.metadata.resourceVersion }) =>
      toTable(resource, objects, metadata, this.#fleet.now, this.#query.get("includeObject"));
  }

  #existing({ resource, name }: Route): FleetObject {
    const object = this.#history.get(resource.kind, name);
    if (!object) throw notFound(resource, name);
    return object;
  }

  #get(route: Route): Response {
    this.#history.requireReached(versionOf(this.#query));
    const object = this.#existing(route);
    return this.#json(this.#tabulator(route.resource)?.([object]) ?? object);
  }

  async #list({ resource }: Route): Promise<Response> {
    const [selector, options] = [await selectorOf(this.#query, resource), listOptions(this.#query)];
    const tabulate = this.#tabulator(resource);
    if (options.watch) {
      const present = tabulate && ((object: FleetObject) => tabulate([object]));
      const stream = watch(this.#history, { resource, selector, options, present, request: this.#request });
      return new Response(stream, { headers: this.#headers });
    }
    const page = list(this.#history, resource, selector, options);
    return this.#json(tabulate?.(page.items, page.metadata) ?? page);
  }

  async #write(verb: "Create" | "Update" | "Patch", route: Route, text: string): Promise<Response> {
    const request = this.#request;
    const patches = route.resource.isCustom ? SCHEMALESS_PATCHES : Object.keys(PATCHES);
    const type = verb === "Patch" ? mediaType(request, patches) : mediaType(request, OBJECT_TYPES, JSON_TYPE);
    const options = writeOptions(verb, this.#query, request.headers.get("user-agent") ?? "", type === APPLY_PATCH);
    const body = await parseBody(text, type);
    const live = this.#history.get(route.resource.kind, route.name);
    const run = PATCHES[type] ?? (verb === "Create" ? create : update);
    const stored = run({ ...route, fleet: this.#fleet, live, options, body, warn: (message) => this.#warn(message) });
    return this.#json(stored, live ? 200 : 201);
  }

  async #delete(route: Route, text: string): Promise<Response> {
    const { resource, name } = route;
    const body = text ? (await parseBody(text, mediaType(this.#request, OBJECT_TYPES, JSON_TYPE))).value : undefined;
    if (body !== undefined && !isMap(body)) throw badRequest("the body is not DeleteOptions");
    const options = deleteOptions(this.#query, body);
    if (!name) {
      const selector = await selectorOf(this.#query, resource);
      const page = list(this.#history, resource, selector, listOptions(this.#query));
      for (const { metadata } of page.items) {
        const live = this.#history.get(resource.kind, metadata.name);
        if (live) remove(this.#fleet, resource, live, options);
      }
      return this.#json(page);
    }
    const live = this.#existing(route);
    const held = remove(this.#fleet, resource, live, options);
    if (held) return this.#json(held, options.pendingCode);
    const details = { ...detailsOf(resource, name), uid: live.metadata.uid };
    return this.#json({ kind: "Status", apiVersion: "v1", metadata: {}, status: "Success", details });
  }
}
