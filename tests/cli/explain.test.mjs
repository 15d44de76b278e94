import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { explain } from "kubetaint";
import { kubetaint, root } from "../support/command.mjs";
import { cluster, documents, NOW, node, SAMPLES } from "./documents.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const explained = (name) => kubetaint(["explain", name, ...SAMPLES]).stdout;

test("a policy that fires shows its clauses, as the manual does", () => {
  const [taints, outage] = explained("virginia-1").split("\n\n");
  assert.match(outage, /^policy outage: adds example.com\/outage:NoExecute\n/);
  assert.match(outage, /yes +addOnConditions +condition Ready is False/);
  assert.match(outage, /no +removeOnConditions/);
  assert.ok(read("docs/command.md").includes(`${taints}\n\n${outage}`));
});

test("a policy that does not apply gives its reason once", () => {
  assert.match(
    explained("edge-oslo"),
    /^policy outage: does not target this cluster\n +no +targetClusters.labelSelector +label env is staging/m,
  );
});

test("a taint that stays says why", () => {
  assert.match(explained("tokyo-1"), /^example.com\/dns:NoSchedule stays\n {2}policy dns .*not reported/m);
});

test("-o json is the library's result", () => {
  const sources = SAMPLES.map((file) => ({ file, text: read(file) }));
  const { stdout } = kubetaint(["explain", "-o", "json", "--now", NOW, "tokyo-1", ...SAMPLES]);
  assert.deepEqual(JSON.parse(stdout), explain(sources, "tokyo-1", { now: NOW }));
});

test("kind/name picks between a cluster and a node of one name", () => {
  const input = documents(cluster("a"), node("a"));
  for (const [written, kind] of [
    ["cluster/a", "cluster"],
    ["cluster.cluster.karmada.io/a", "cluster"],
    ["Node/a", "node"],
    ["nodes/a", "node"],
  ]) {
    assert.equal(kubetaint(["explain", written], { input }).stdout.split("\n")[0], `Taints of ${kind} a`);
  }
});

test("a name that is not in the input is an error", () => {
  const { status, stdout, stderr } = kubetaint(["explain", "tokio-1", ...SAMPLES]);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  assert.match(stderr, /^error\[not-found\]: .*tokyo-1/);
});
