import assert from "node:assert/strict";
import { test } from "node:test";
import { CLUSTERS, cluster, open, POLICIES, policy, ready } from "./api.mjs";

const events = async (response) =>
  (await response.text())
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test("a watch tells writes made on the fleet, each with its own version, amid other kinds", async () => {
  const { fleet, request } = open(cluster("m"));
  const watching = await request(`${CLUSTERS}?watch=1&resourceVersion=${fleet.resourceVersion}&timeoutSeconds=1`);
  fleet.create({ apiVersion: "v1", kind: "Node", metadata: { name: "n" } });
  fleet.create(policy("outage"));
  const patched = fleet.patch({ kind: "Cluster", name: "m" }, { status: ready("False") });
  fleet.delete({ kind: "Cluster", name: "m" });
  const told = await events(watching);
  assert.deepEqual(told[0], { type: "MODIFIED", object: patched });
  assert.equal(told.at(-2).object.spec.taints.length, 2);
  assert.deepEqual([told.at(-1).type, told.at(-1).object.metadata.resourceVersion], ["DELETED", fleet.resourceVersion]);
});

test("initial events end with a bookmark, or can be declined", async () => {
  const { request } = open(policy("b"), policy("a"));
  const start = `${POLICIES}?watch=1&timeoutSeconds=1&allowWatchBookmarks=true&resourceVersionMatch=NotOlderThan`;
  const [all, none] = await Promise.all(
    [true, false].map((on) => request(`${start}&sendInitialEvents=${on}`).then(events)),
  );
  assert.deepEqual(
    all.map(({ type, object }) => object.metadata.name ?? type),
    ["a", "b", "BOOKMARK"],
  );
  assert.deepEqual(all[2].object.metadata, {
    resourceVersion: "2",
    annotations: { "k8s.io/initial-events-end": "true" },
  });
  assert.deepEqual(none, []);
});

test("a bookmark comes before the timeout", async () => {
  const { fleet, request } = open(policy("a"));
  fleet.create(cluster("m"));
  const response = await request(`${POLICIES}?watch=1&resourceVersion=1&timeoutSeconds=3&allowWatchBookmarks=true`);
  assert.deepEqual(
    (await events(response)).map(({ type, object }) => [type, object.metadata]),
    [["BOOKMARK", { resourceVersion: "2" }]],
  );
});

test("past the history come 410s, and a watcher that does not read is dropped", async () => {
  const { fleet, request, send } = open(policy("a"), policy("b"));
  const token = (await send("GET", `${POLICIES}?limit=1`)).body.metadata.continue;
  const idle = await request(`${POLICIES}?watch=1&resourceVersion=2`);
  for (let i = 0; i < 180; i++) {
    fleet.patch(
      { kind: "ClusterTaintPolicy", name: "a" },
      { metadata: { annotations: { big: `${i}`.padEnd(200_000, "x") } } },
    );
  }
  for (const response of [idle, await request(`${POLICIES}?watch=1&resourceVersion=2`)]) {
    assert.deepEqual(
      (await events(response)).map(({ type, object }) => [type, object.code]),
      [["ERROR", 410]],
    );
  }
  assert.equal((await send("GET", `${POLICIES}?continue=${token}`)).status, 410);
});

test("an abort ends a watch, and after a cancel writes go on", async () => {
  const { fleet, request } = open();
  const controller = new AbortController();
  const aborted = await request(`${POLICIES}?watch=1&allowWatchBookmarks=1`, { signal: controller.signal });
  await (await request(`${POLICIES}?watch=1&timeoutSeconds=99999999999`)).body.cancel();
  controller.abort();
  fleet.create(policy("a"));
  assert.deepEqual(await events(aborted), []);
});
