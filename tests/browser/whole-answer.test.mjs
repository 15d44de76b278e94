// Each view shows what the engine says of the whole input.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseYaml, place } from "kubetaint";
import { folderWith, kubetaint } from "../support/command.mjs";
import { deployment, node, nodes, object } from "../support/manifests.mjs";
import { documents, given, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const events = async (panel) => (await panel.locator("details li").allTextContents()).map((text) => text.trim());
const evicted = (lines) =>
  lines.flatMap(
    (line) =>
      line
        .match(/(\w+): eviction of (\S+) is done/)
        ?.slice(1)
        .join(" ") ?? [],
  );

test("a FailedScheduling line alone gets what place says of it", async (t) => {
  const line = "Warning  FailedScheduling  2m  default-scheduler  0/3 nodes are available: 3 Insufficient cpu.";
  const playground = await open(t, { texts: [line, ""], tab: "Workloads" });
  const shown = await playground.page.getByRole("region", { name: "Pending" }).innerText();
  const [{ blames, next }] = place(line).messages;
  for (const text of [blames[0].summary, ...next]) assert.ok(shown.includes(text.replaceAll("`", "")), text);
  assert.doesNotMatch(`${shown}${await playground.diagnostics.innerText()}`, /`|No workload yet|place explains/);
});

test("Workloads leads with a Pending pod and its cause", async (t) => {
  const containers = [{ name: "main", resources: { requests: { cpu: "64" } } }];
  const pod = { ...object("v1", "Pod", "huge", { containers }), status: { phase: "Pending" } };
  const { page } = await open(t, { texts: [documents(...nodes("a b")), documents(pod)], tab: "Workloads" });
  const pending = page.getByRole("region", { name: "Pending" });
  assert.match(await pending.innerText(), /huge.*cpu/s);
  assert.ok((await pending.boundingBox()).y < (await page.getByRole("table").first().boundingBox()).y);
});

test("the timeline and the saved scenario evict only what runs on the cluster", async (t) => {
  const playground = await open(t, { texts: [given("clusters"), given("live-apps")], tab: "Outage" });
  await playground.pickOnly("alpha");
  const panel = playground.panel("Outage");
  assert.deepEqual(evicted(await events(panel)), ["alpha resourcebinding/shop/pay-deployment"]);
  const [file] = await Promise.all([
    playground.page.waitForEvent("download"),
    panel.getByRole("button", { name: "Save scenario" }).click(),
  ]);
  const text = readFileSync(await file.path(), "utf8");
  const done = parseYaml(text)[0].steps.flatMap(({ expect }) => expect?.evictions.done ?? []);
  assert.deepEqual(done, [{ workload: "resourcebinding/shop/pay-deployment", from: "alpha" }]);
  assert.equal(kubetaint(["test", "a.yaml"], { cwd: folderWith(t, { "a.yaml": text }) }).status, 0);
});

test("an app that has moved is not evicted by a second outage of its old cluster", async (t) => {
  const target = { kind: "Cluster", name: "alpha" };
  const outage = ["False", "True", "False", "True"].map((status, at) => ({
    at: 30 + 300 * at,
    target,
    condition: "Ready",
    status,
  }));
  const playground = await open(t, { work: { clusters: given("clusters"), policies: given("bindings"), outage } });
  await playground.panel("Outage").waitFor();
  const lines = await events(playground.panel("Outage"));
  assert.equal(lines.filter((line) => /example.com\/outage:NoExecute is added/.test(line)).length, 2);
  assert.deepEqual(evicted(lines), ["alpha resourcebinding/shop/pay-deployment"]);
});

test("a freeze strands no app that keeps running", async (t) => {
  const playground = await open(t, { texts: [given("clusters"), given("live-apps")], tab: "Compare" });
  await playground.panel("Compare").waitFor();
  await playground.paste("Policies", given("live-apps-frozen"));
  const text = await playground.panel("Compare").innerText();
  assert.match(text, /example.com\/freeze:NoSchedule\s+gained/);
  assert.doesNotMatch(text, /stranded/i);
});

test("the grid says of each cluster whether it is overruled", async (t) => {
  const playground = await open(t, { texts: [given("grid-clusters"), given("grid-policies")], tab: "Policy grid" });
  await playground.panel("Policy grid").waitFor();
  const cell = (await playground.cells("in each state")).flat().find((text) => text.includes("tokyo"));
  assert.match(cell, /tokyo.*overruled by policy z-edge/);
});

test("apps of one name in two namespaces stay apart in the picture", async (t) => {
  const apps = ["red", "blue"].map((namespace) => ({
    ...deployment("web", 1, { nodeSelector: { "kubernetes.io/hostname": "a" } }),
    metadata: { name: "web", namespace },
  }));
  const playground = await open(t, { texts: [documents(...nodes("a b")), documents(...apps)], tab: "Outage" });
  await playground.pickOnly("a");
  assert.match(
    await playground.panel("Outage").getByRole("figure").innerText(),
    /2 apps.*blue\/web.*red\/web|2 apps.*red\/web.*blue\/web/s,
  );
});

test("results that are copied on Outage have the outcomes", async (t) => {
  const playground = await open(t, { opening: true });
  await playground.panel("Outage").waitFor();
  await playground.choose("Copy", "Results as JSON");
  await playground.status.getByText("Copied as JSON").waitFor();
  const { outage } = JSON.parse(await playground.page.evaluate(() => navigator.clipboard.readText()));
  const outcomes = Object.fromEntries(outage.apps.map(({ app, outcome }) => [app.name, outcome]));
  assert.deepEqual(outcomes, { ledger: "down", web: "moves", search: "unaffected" });
});

test("why? leads with the rules that taint the node", async (t) => {
  const conditions = [
    { type: "Ready", status: "True" },
    { type: "PIDPressure", status: "True" },
  ];
  const sick = { ...node("sick"), spec: { unschedulable: true }, status: { conditions } };
  const playground = await open(t, { texts: [documents(sick), ""] });
  const text = await playground.explain("sick");
  const keys = [...new Set(text.match(/(?<=node\.kubernetes\.io\/)[a-z-]+/g))];
  assert.deepEqual(keys.slice(0, 2).sort(), ["pid-pressure", "unschedulable"]);
});
