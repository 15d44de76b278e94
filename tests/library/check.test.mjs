import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { check, diff, formatTaint } from "kubetaint";
import tooHard from "../cases/diagnostics/not-decided.mjs";
import { random } from "../support/random.mjs";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const warnings = (input) => check(input).diagnostics.filter(({ severity }) => severity !== "info");
const codes = (input) => warnings(input).map(({ code }) => code);
const when = (status) => [{ conditionType: "Ready", operator: "In", statusValues: [status] }];
const policy = (name, spec, metadata) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterTaintPolicy",
  metadata: { name, ...metadata },
  spec: {
    addOnConditions: when("False"),
    removeOnConditions: when("True"),
    taints: [{ key: "outage", effect: "NoExecute" }],
    ...spec,
  },
});
const cluster = (name, status) => ({
  kind: "Cluster",
  metadata: { name },
  status: { conditions: [{ type: "Ready", status }] },
});
const BINDING = {
  apiVersion: "work.karmada.io/v1alpha2",
  kind: "ResourceBinding",
  metadata: { name: "web" },
  spec: {
    clusters: [{ name: "tokyo" }],
    placement: { clusterTolerations: [{ key: "cluster.karmada.io/not-ready", operator: "Exists" }] },
  },
};

test("sound policies get no warning", () => {
  assert.deepEqual(warnings(file("tests/samples/karmada/get-policies.yaml")), []);
});

test("check gives the diagnostics of reading and of placing too", () => {
  for (const code of ["unquoted-string", "stranded-workload", "undefined-order"]) {
    assert.ok(codes(file(`tests/cases/diagnostics/${code}.yaml`)).includes(code), code);
  }
});

test("a conflict between policies of one age has no winner", () => {
  const [{ message }] = warnings([
    policy("a"),
    policy("b", { addOnConditions: [], removeOnConditions: when("False") }),
  ]);
  assert.match(message, /a can add outage:NoExecute while b removes it; their order is undefined/);
});

test("an annotation silences the rules that it names, on its own object, and no error", () => {
  const ignoring = (codes) => ({ annotations: { "kubetaint/ignore": codes } });
  const lasting = (name, metadata) => policy(name, { removeOnConditions: [] }, metadata);
  const found = warnings([
    lasting("a", ignoring("cannot-match, taint-never-removed")),
    lasting("b", ignoring("cannot-match")),
  ]);
  assert.deepEqual(
    found.map(({ code, object }) => [code, object.name]),
    [["taint-never-removed", "b"]],
  );
  assert.deepEqual(codes(policy("a", { taint: [] }, ignoring("unknown-field"))), ["unknown-field"]);
});

test("past the work limit, the answer is not decided", () => {
  assert.deepEqual(
    warnings(tooHard).map(({ code, object }) => [code, object.name]),
    [["not-decided", "add"]],
  );
  const removingAlways = {
    ...tooHard[0],
    spec: { ...tooHard[0].spec, addOnConditions: [], removeOnConditions: when("True") },
  };
  const { type, undecided } = diff(tooHard.slice(1), [...tooHard.slice(1), removingAlways]).allClusters;
  assert.deepEqual([type, undecided.map(formatTaint)], ["not-decided", ["outage:NoSchedule"]]);
});

test("diff tells what a fleet gains, and whom that blocks, evicts and strands", () => {
  const { targets, workloads, evictions } = diff([cluster("tokyo", "False"), BINDING], policy("outage"));
  assert.deepEqual(
    targets.map(({ name, gained }) => [name, gained.map(formatTaint)]),
    [["tokyo", ["outage:NoExecute"]]],
  );
  assert.deepEqual(
    workloads.map(({ evictedFrom }) => evictedFrom),
    [[{ targets: ["tokyo"], afterSeconds: 0 }]],
  );
  assert.deepEqual(
    evictions.map(({ workload, stranded }) => [workload.name, stranded]),
    [["web", true]],
  );
});

test("diff tells a taint that is lost from one that is left behind", () => {
  const before = [cluster("tokyo", "False"), policy("outage")];
  const outcome = (after) =>
    diff(before, after).targets.map(({ lost, leftBehind }) => [lost.length, leftBehind.length]);
  assert.deepEqual(outcome(policy("outage", { removeOnConditions: when("False") })), [[1, 0]]);
  assert.deepEqual(outcome(policy("outage", { targetClusters: { exclude: ["tokyo"] } })), [[0, 1]]);
  assert.deepEqual(outcome([]), [[0, 1]]);
  assert.deepEqual(outcome(policy("renamed")), []);
});

test("one change among 1,000 tangled policies is decided, and only its own taint differs", () => {
  const { below, pick } = random(1);
  const condition = () => ({
    conditionType: `C${below(30)}`,
    operator: pick(["In", "NotIn"]),
    statusValues: [pick(["True", "False"])],
  });
  const pair = () => [condition(), condition()];
  const before = Array.from({ length: 1000 }, (_, index) =>
    policy(`p${index}`, {
      addOnConditions: pair(),
      removeOnConditions: pair(),
      taints: [{ key: `k${index % 100}`, effect: "NoExecute" }],
    }),
  );
  const after = before.with(500, policy("p500", { ...before[500].spec, addOnConditions: [condition()] }));
  const { type, differences, undecided } = diff(before, after).allClusters;
  assert.deepEqual(
    [type, [...new Set(differences.map(({ taint }) => taint.key))], undecided],
    ["different", ["k0"], []],
  );
});

test("a side takes the other's objects kind by kind", () => {
  const pod = { kind: "Pod", metadata: { name: "new" }, spec: { nodeSelector: { gpu: "any" } } };
  const { evictions, workloads } = diff(
    [cluster("tokyo", "False"), BINDING],
    [policy("outage"), { ...cluster("n", "True"), kind: "Node" }, pod],
  );
  assert.deepEqual(
    [evictions, workloads].map(({ length }) => length),
    [1, 1],
  );
});

test("a new workload that nothing allows is stranded", () => {
  const pod = (name, spec) => ({ kind: "Pod", metadata: { name }, spec });
  const before = [{ ...cluster("n", "True"), kind: "Node" }, pod("old", {})];
  const [{ workloads, stranded }] = diff(before, [...before, pod("new", { nodeSelector: { gpu: "any" } })]).workloads;
  assert.deepEqual([workloads[0].name, stranded], ["new", true]);
});

test("manifests with no timestamps are no change from the live policies that they made", () => {
  const manifests = [policy("adds"), policy("lifts", { removeOnConditions: when("False") })];
  const live = manifests.map(({ metadata, spec }, index) =>
    policy(metadata.name, spec, { creationTimestamp: `2026-01-0${2 - index}T00:00:00Z` }),
  );
  assert.equal(diff(live, manifests).allClusters.type, "equivalent");
});

test("diff says when no policy runs", () => {
  const { diagnostics } = diff(policy("a"), [], { karmada: { failover: false } });
  assert.deepEqual(
    diagnostics.map(({ code }) => code),
    ["karmada-switches"],
  );
});

test("the fix for a boolean among statusValues is the status that it means", () => {
  for (const [word, status] of Object.entries({ yes: "True", off: "False", TRUE: "True" })) {
    const { fix } = warnings(JSON.stringify(policy("a")).replace('["False"]', `[${word}]`)).find(
      ({ code }) => code === "unquoted-string",
    );
    assert.equal(fix.edits[0].text, `"${status}"`);
  }
});
