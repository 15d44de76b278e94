// A stand-in for a cluster's API server that serves lists, and as much discovery as kubectl asks for.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { kinds } from "kubetaint";
import { parseAllDocuments } from "yaml";

const NODE = kinds().find(({ kind }) => kind === "Node");
/** What a plain Kubernetes has. */
const SERVED = [NODE, ...NODE.related].filter(({ role }) => role !== "policy");

/** Three nodes, an app with a volume in one zone, one without, and a Pending pod. */
export const SHOP = parseAllDocuments(
  readFileSync(new URL("../../examples/pending/cluster.yaml", import.meta.url), "utf8"),
).map((document) => document.toJS());

const baseOf = (apiVersion) => `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;
const failure = (code, reason, message) => [
  code,
  { apiVersion: "v1", kind: "Status", status: "Failure", code, reason, message },
];

/** Gives the status and the body for a path. `refused` has a status code for each resource that is not served. */
export function answerOf(path, { objects = SHOP, served = SERVED, refused = {} }) {
  const versions = [...new Set(served.map(({ apiVersion }) => apiVersion))];
  if (path === "/api") return [200, { kind: "APIVersions", versions: ["v1"] }];
  if (path === "/apis") {
    const groups = versions
      .filter((known) => known !== "v1")
      .map((groupVersion) => {
        const [name, version] = groupVersion.split("/");
        return { name, versions: [{ groupVersion, version }], preferredVersion: { groupVersion, version } };
      });
    return [200, { kind: "APIGroupList", groups }];
  }
  const groupVersion = versions.find((known) => baseOf(known) === path);
  if (groupVersion) {
    if (refused[groupVersion]) return failure(refused[groupVersion], "ServiceUnavailable", "it is down");
    const resources = served
      .filter(({ apiVersion }) => apiVersion === groupVersion)
      .map(({ kind, resource, namespaced }) => ({ name: resource, kind, namespaced, verbs: ["list"] }));
    return [200, { kind: "APIResourceList", groupVersion, resources }];
  }
  const [, base, namespace, resource] = /^(.*?)(?:\/namespaces\/([^/]+))?\/([^/]+)$/.exec(path) ?? [];
  const known = served.find((kind) => baseOf(kind.apiVersion) === base && kind.resource === resource);
  if (refused[resource] === 403)
    return failure(403, "Forbidden", `${resource} is forbidden: User "viewer" cannot list it`);
  if (!known) return failure(404, "NotFound", "the server could not find the requested resource");
  if (refused[resource]) return failure(refused[resource], "InternalError", "etcd is away");
  const items = objects
    .filter(({ kind, metadata }) => kind === known.kind && (!namespace || metadata.namespace === namespace))
    .map(({ kind, apiVersion, ...item }) => item);
  return [200, { apiVersion: known.apiVersion, kind: `${known.kind}List`, metadata: {}, items }];
}

/** Serves until the test ends. `requests` has the method and path of each. */
export async function apiServer(t, settings = {}) {
  const requests = [];
  const server = createServer(({ method, url }, response) => {
    const [path] = url.split("?");
    requests.push(`${method} ${path}`);
    const [status, body] = answerOf(path, settings);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** A kubeconfig with a context for each server. The first is the current one. */
export function kubeconfigOf(urls) {
  const names = Object.keys(urls);
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": names[0],
    clusters: names.map((name) => ({ name, cluster: { server: urls[name] } })),
    contexts: names.map((name) => ({ name, context: { cluster: name } })),
  });
}
