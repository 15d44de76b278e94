// What `trim` leaves out, and what it keeps for those who share a paste.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { check, evaluate, place, trim, whatIf } from "kubetaint";
import { cases, NOW } from "../support/cases.mjs";
import { production } from "../support/production.mjs";

const codes = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== "info").map(({ code }) => code);

for (const { name, text } of cases("private")) {
  test(`nothing private is left of ${name}`, () => {
    const { yaml } = trim(text);
    assert.doesNotMatch(yaml, /hush/);
    assert.match(yaml, /name: web/);
  });
}

test("advice and events keep their words, without addresses and IDs", () => {
  const { text } = cases("private").find(({ name }) => name === "kubernetes.yaml");
  const { advice, events } = place(trim(text).yaml, { now: NOW });
  const quoted = advice.flatMap(({ conditions }) => conditions.map(({ message }) => message));
  assert.deepEqual(quoted, ["the runtime is down: dial omitted (omitted)"]);
  assert.deepEqual(
    events.map(({ message }) => message),
    ['Multi-Attach error for volume "omitted" at omitted'],
  );
});

test("a cluster shrinks to a third of its JSON", () => {
  const objects = [...production(12)];
  const { yaml, diagnostics } = trim(objects);
  assert.deepEqual(diagnostics, []);
  assert.ok(yaml.length < JSON.stringify(objects).length / 3, `${yaml.length} characters`);
});

test("a faulty object keeps its fault, and text that cannot be read is left out with an error", () => {
  const policy = (spec) =>
    `{apiVersion: policy.karmada.io/v1alpha1, kind: ClusterTaintPolicy, metadata: {name: p}, spec: ${spec}}`;
  for (const [spec, kept] of [
    ["{tains: [{key: a, effect: NoSchedule}]}", /tains: \[\{effect: NoSchedule, key: a\}\]/],
    ["{taints: [{key: a, value: yes, effect: NoSchedule}]}", /value: yes/],
    ["{taints: [{key: a, effect: noschedule}]}", /effect: noschedule/],
  ]) {
    const { yaml } = trim(policy(spec));
    assert.match(yaml, kept);
    assert.notDeepEqual(codes(check(yaml)), []);
    assert.deepEqual(codes(check(yaml)), codes(check(policy(spec))));
  }
  const broken = trim("kind: Node\nmetadata: {name: a}\n---\nkind: Secret\ndata: [hush\n");
  assert.deepEqual(codes(broken), ["syntax-error"]);
  assert.deepEqual(
    evaluate(broken.yaml).targets.map(({ name }) => name),
    ["a"],
  );
  assert.doesNotMatch(broken.yaml, /hush/);
});

test("with `file`, one source is written, and the others tell what its excerpts are", () => {
  const left = { file: "left", text: "taints: [{key: a, effect: NoSchedule}]" };
  const right = { file: "right", text: "clusterTolerations: [{key: a, operator: Exists}]" };
  const [first, second] = ["left", "right"].map((file) => trim([left, right], { file }).yaml);
  assert.match(trim(left).yaml, /kind: Node/);
  assert.match(first, /kind: Cluster\n/);
  assert.equal(first + second, trim([left, right]).yaml);
  assert.throws(() => trim(left, { file: 1 }), TypeError);
});

test("a snapshot of version 1 is still read", () => {
  const text = readFileSync(new URL("../cases/formats/snapshot-1.yaml", import.meta.url), "utf8");
  const changes = evaluate(text, { now: NOW }).targets.map(({ name, changes }) => [name, changes.length]);
  assert.deepEqual(changes, [
    ["ash", 0],
    ["elm", 0],
    ["fir", 0],
  ]);
  const { apps } = whatIf(text, [{ type: "down", targets: { names: ["ash"] } }], { now: NOW });
  assert.equal(apps.find(({ app }) => app.name === "web").after.serving, 1);
  assert.deepEqual(
    place(text).events.map(({ reason }) => reason),
    ["TaintManagerEviction"],
  );
});
