import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { CustomObjectsApi, KubeConfig, makeInformer } from "@kubernetes/client-node";
import { kubetaint } from "../support/command.mjs";
import { CLUSTERS, cluster, MERGE, POLICIES, policy, ready, serve } from "./api.mjs";

const LIMIT = { timeout: 120_000 };

async function head(url, headers, method = "GET") {
  const [response] = await once(request(url, { method, headers, agent: false }).end(), "response");
  return [response.resume().statusCode, response.headers["access-control-allow-origin"]];
}

test("foreign hosts and origins are refused, but for the ones allowed", LIMIT, async (t) => {
  const origin = "http://dashboard.test:5173";
  const [closed, opened] = await Promise.all([
    serve(t),
    serve(t, [], ["--allow-origin", origin, "--allow-host", "box.test"]),
  ]);
  const [shut, open] = [closed.url + POLICIES, opened.url + POLICIES];
  assert.match(closed.url, /^http:\/\/127\.0\.0\.1:/);
  assert.deepEqual(await head(shut, { host: "localhost:1" }), [200, undefined]);
  for (const headers of [{ origin }, { host: "box.test" }])
    assert.deepEqual(await head(shut, headers), [403, undefined]);
  for (const headers of [{ origin: "null" }, { origin: `${origin}0` }, { host: "localhost.test" }]) {
    assert.deepEqual(await head(open, headers), [403, undefined]);
  }
  assert.deepEqual(await head(open, { origin, host: "box.test:80" }), [200, origin]);
  assert.deepEqual(await head(open, { origin }, "OPTIONS"), [204, origin]);
});

test("a body is refused at the cap, before it ends", LIMIT, async (t) => {
  const { url } = await serve(t);
  const upload = request(url + POLICIES, { method: "POST" });
  upload.write(Buffer.alloc(4 * 2 ** 20, " "));
  assert.equal((await once(upload, "response"))[0].statusCode, 413);
  upload.destroy();
  assert.equal((await fetch(url + POLICIES, { method: "POST", body: " ".repeat(20 * 2 ** 20) })).status, 413);
  assert.equal((await fetch(url + POLICIES)).status, 200);
});

test("a watcher that does not read is disconnected", LIMIT, async (t) => {
  const { url } = await serve(t, [policy("a")]);
  const socket = connect(new URL(url).port, "127.0.0.1").pause();
  const dropped = once(socket, "error");
  socket.write(`GET ${POLICIES}?watch=true HTTP/1.1\r\nHost: localhost\r\n\r\n`);
  // A socket that does not read learns of its end only by writing. A server passes over blank lines.
  const probe = setInterval(() => socket.write("\r\n"), 200);
  t.after(() => clearInterval(probe));
  for (let i = 0; i < 100; i++) {
    const body = JSON.stringify({ metadata: { annotations: { big: `${i}`.padEnd(200_000, "x") } } });
    await (await fetch(`${url}${POLICIES}/a`, { method: "PATCH", headers: { "content-type": MERGE }, body })).text();
  }
  assert.match((await dropped)[0].code, /^(EPIPE|ECONNRESET)$/);
  assert.equal((await fetch(url + CLUSTERS)).status, 200);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} ends the watches and exits with 0`, LIMIT, async (t) => {
    const { url, child, exit } = await serve(t);
    const watching = await fetch(`${url}${POLICIES}?watch=true&timeoutSeconds=600`);
    child.kill(signal);
    assert.deepEqual([await watching.text(), await exit], ["", [0, null]]);
  });
}

test("a wrong call says what to do", LIMIT, async (t) => {
  const { port } = new URL((await serve(t)).url);
  for (const [args, message] of [
    [["--port", port], /is in use.*--port 0/s],
    [["--port", "65536"], /0 to 65535/],
    [["--port", "0", "--allow-origin", "*"], /one origin/],
    [["--port", "0", "missing.yaml"], /cannot read missing.yaml/],
  ]) {
    const { status, stdout, stderr } = kubetaint(["serve", ...args]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

test("the clock runs by itself, and the log shows users' text as text", LIMIT, async (t) => {
  const taints = [{ key: "k", effect: "NoExecute" }];
  const node = { apiVersion: "v1", kind: "Node", metadata: { name: "n" }, spec: { taints }, status: ready("True") };
  const spec = {
    nodeName: "n",
    tolerations: [{ key: "k", operator: "Exists", effect: "NoExecute", tolerationSeconds: 1 }],
  };
  const hostile = policy("p", {}, { taints: [{ key: "\u001b[2J", effect: "NoSchedule" }] });
  const { log } = await serve(t, [
    node,
    { apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec },
    hostile,
    cluster("m", "False"),
  ]);
  await log.until(/This is a sandbox.*update voided: the Cluster API refuses \\u001b\[2J/s);
  await log.until(/node\/n {2}pod\/default\/p is evicted by k:NoExecute/);
});

test("an informer follows changes", LIMIT, async (t) => {
  const { url } = await serve(t, [cluster("m"), policy("outage")]);
  const config = new KubeConfig();
  config.loadFromClusterAndUser({ name: "sandbox", server: url, skipTLSVerify: true }, { name: "nobody" });
  const client = config.makeApiClient(CustomObjectsApi);
  const kind = { group: "cluster.karmada.io", version: "v1alpha1", plural: "clusters" };
  const informer = makeInformer(config, CLUSTERS, () => client.listClusterCustomObject(kind));
  const next = (verb, holds = () => true) =>
    new Promise((resolve, reject) => {
      informer.on(verb, (object) => holds(object) && resolve(object.metadata.name));
      informer.on("error", reject);
    });
  const seen = Promise.all([next("add"), next("update", ({ spec }) => spec.taints?.length === 2), next("delete")]);
  await informer.start();
  const body = JSON.stringify({ status: ready("False") });
  await fetch(`${url}${CLUSTERS}/m/status`, { method: "PATCH", headers: { "content-type": MERGE }, body });
  await client.deleteClusterCustomObject({ ...kind, name: "m" });
  assert.deepEqual([await seen, informer.list()], [["m", "m", "m"], []]);
  await informer.stop();
});
