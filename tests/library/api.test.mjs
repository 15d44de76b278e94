// What the functions promise about their arguments and results.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { evaluate, explain, formatTaint } from "kubetaint";

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8");
const fleet = [sample("karmada/get-clusters.yaml"), sample("karmada/get-policies.yaml")];
const now = "2026-03-02T08:00:00Z";
const taintsOf = ({ targets }) => Object.fromEntries(targets.map((t) => [t.name, t.taints.map(formatTaint).sort()]));
const codes = ({ diagnostics }) => diagnostics.map((d) => d.code);

test("the sample fleet gets the taints that Karmada gave it", () => {
  const expected = Object.entries(JSON.parse(sample("karmada/expected-taints.json")));
  assert.deepEqual(
    taintsOf(evaluate(fleet)),
    taintsOf({ targets: expected.map(([name, taints]) => ({ name, taints })) }),
  );
});

test("results are plain data, and a new taint carries the present", () => {
  const result = evaluate(fleet, { now: new Date(now) });
  assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
  assert.deepEqual(structuredClone(result), result);
  assert.deepEqual(result.targets.find((target) => target.name === "virginia-1").changes[0], {
    action: "add",
    taint: { key: "example.com/outage", effect: "NoExecute", timeAdded: now },
    by: { type: "policy", name: "outage" },
  });
});

test("a client library's objects are read as they are, and left as they were", () => {
  const node = {
    kind: undefined,
    metadata: { name: "n", labels: undefined },
    spec: { taints: [{ key: "k", effect: "NoExecute", value: undefined, timeAdded: new Date(now) }] },
    status: { conditions: [{ type: "Ready", status: "False", lastHeartbeatTime: new Date(now) }] },
  };
  const before = structuredClone(node);
  const [target] = evaluate({ kind: "NodeList", apiVersion: "v1", items: [node] }, { now }).targets;
  assert.deepEqual(
    [target.kind, target.taints[0], target.taints.length],
    ["Node", { key: "k", effect: "NoExecute", timeAdded: now }, 3],
  );
  assert.deepEqual(node, before);
});

test("an array of bare conditions is one status", () => {
  const conditions = [
    { type: "Ready", status: "True" },
    { type: "DiskPressure", status: "True" },
  ];
  assert.deepEqual(taintsOf(evaluate(conditions)), { "(unnamed)": ["node.kubernetes.io/disk-pressure:NoSchedule"] });
  assert.deepEqual(Object.keys(taintsOf(evaluate([conditions, conditions]))), ["(unnamed)", "(unnamed 2)"]);
});

test("Karmada's switches change the answer", () => {
  const virginia = (karmada) => taintsOf(evaluate(fleet, { karmada }))["virginia-1"];
  assert.deepEqual(virginia({ failover: false }), ["cluster.karmada.io/not-ready:NoSchedule"]);
  assert.deepEqual(virginia({ allowNoExecute: false }), ["cluster.karmada.io/not-ready:NoSchedule"]);
  assert.ok(codes(evaluate(fleet, { karmada: { allowNoExecute: false } })).includes("no-execute-not-allowed"));
});

test("PreferNoSchedule is added, with what a real Karmada would leave", () => {
  const result = evaluate([fleet[0], fleet[1].replace("effect: NoExecute", "effect: PreferNoSchedule")]);
  assert.ok(taintsOf(result)["virginia-1"].includes("example.com/outage:PreferNoSchedule"));
  const { message } = result.diagnostics.find((d) => d.code === "prefer-no-schedule");
  assert.match(message, /leave virginia-1 with only cluster\.karmada\.io\/not-ready:NoSchedule$/);
});

test("a broken document is placed, and the others still count", () => {
  const result = evaluate([{ file: "broken.yaml", text: "a: 1\n  b: 2\n" }, ...fleet]);
  const { code, file, line, column } = result.diagnostics[0];
  assert.deepEqual([code, file, line, column, result.targets.length], ["syntax-error", "broken.yaml", 2, 3, 5]);
});

test("explain takes a name or a reference, and suggests the name that was meant", () => {
  assert.deepEqual(explain(fleet, "tokyo-1", { now }), explain(fleet, { kind: "Cluster", name: "tokyo-1" }, { now }));
  const { target, diagnostics } = explain(fleet, "tokio-1");
  assert.equal(target, undefined);
  assert.match(diagnostics.find((d) => d.code === "not-found").message, /did you mean `tokyo-1`/);
});

test("the options of checkTolerations serve every call", () => {
  assert.equal(evaluate("conditions: []", { platform: "karmada" }).targets.length, 1);
});

test("a wrong argument throws TypeError", () => {
  for (const [wrong, message] of [
    [() => evaluate(), /input/],
    [() => evaluate([7]), /found a number/],
    [() => evaluate({ file: "a", text: 7 }), /text a string/],
    [() => evaluate("", "fast"), /options/],
    [() => evaluate("", { now: "soon" }), /options\.now/],
    [() => evaluate("", { now: new Date(Number.NaN) }), /invalid Date/],
    [() => evaluate("", { karmada: { failOver: false } }), /did you mean `failover`/],
    [() => evaluate("", { failover: false }), /karmada\.failover/],
    [() => explain(""), /target/],
    [() => explain("", 7), /target/],
  ]) {
    assert.throws(wrong, { name: "TypeError", message });
  }
});
