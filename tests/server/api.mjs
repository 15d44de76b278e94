import { once } from "node:events";
import { Fleet } from "kubetaint";
import { createHandler } from "kubetaint/server";
import { startKubetaint } from "../support/command.mjs";

export const POLICIES = "/apis/policy.karmada.io/v1alpha1/clustertaintpolicies";
export const CLUSTERS = "/apis/cluster.karmada.io/v1alpha1/clusters";
export const MERGE = "application/merge-patch+json";
export const JSON_PATCH = "application/json-patch+json";
export const STRATEGIC = "application/strategic-merge-patch+json";
export const APPLY = "application/apply-patch+yaml";

export const ready = (status) => ({ conditions: [{ type: "Ready", status }] });

export const policy = (name, metadata = {}, spec = {}) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterTaintPolicy",
  metadata: { name, ...metadata },
  spec: {
    addOnConditions: [{ conditionType: "Ready", operator: "In", statusValues: ["False"] }],
    taints: [{ key: "example.com/outage", effect: "NoSchedule" }],
    ...spec,
  },
});

export const cluster = (name, status = "True") => ({
  apiVersion: "cluster.karmada.io/v1alpha1",
  kind: "Cluster",
  metadata: { name },
  spec: { syncMode: "Push", region: "eu" },
  status: { kubernetesVersion: "v1.34.0", ...ready(status) },
});

/** A handler over a new fleet that holds `objects`. `send` gives the status and the parsed body. */
export function open(...objects) {
  const fleet = new Fleet();
  for (const object of objects) fleet.create(object);
  const handle = createHandler(fleet);
  const request = (path, init) => handle(new Request(`http://localhost${path}`, init));
  async function send(method, path, value, type = "application/json") {
    const body = typeof value === "string" ? value : JSON.stringify(value);
    const response = await request(path, { method, body, headers: { "content-type": type } });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  return { fleet, request, send };
}

/** Collects a stream's text. `until` waits for a pattern, and fails if the stream ends first. */
export function follow(stream) {
  let text = "";
  let isOver = false;
  const waiting = new Set();
  const check = () => {
    for (const wake of waiting) wake();
  };
  stream.setEncoding("utf8").on("data", (chunk) => {
    text += chunk;
    check();
  });
  stream.on("close", () => {
    isOver = true;
    check();
  });
  const until = (pattern) =>
    new Promise((resolve, reject) => {
      waiting.add(() => {
        if (pattern.test(text)) resolve(text.match(pattern));
        else if (isOver) reject(new Error(`${pattern} is not in: ${text}`));
      });
      check();
    });
  return { until };
}

/** Runs `kubetaint serve` on a free port until the test ends. */
export async function serve(t, objects = [], flags = []) {
  const child = startKubetaint(["serve", "--port", "0", ...flags, ...(objects.length > 0 ? ["-"] : [])]);
  const exit = once(child, "exit");
  t.after(() => child.kill("SIGKILL"));
  child.stdin.end(JSON.stringify({ apiVersion: "v1", kind: "List", items: objects }));
  const log = follow(child.stdout);
  const [, url] = await log.until(/kubectl --server (\S+) /);
  return { url, child, exit, log };
}
