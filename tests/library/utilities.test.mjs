// The taint utilities and the toleration builder.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as lib from "kubetaint";

const frozen = (value) =>
  Object.freeze(Object.values(value).map((part) => typeof part === "object" && frozen(part)) && value);
const [a, a2, b] = frozen([
  { key: "a", value: "x", effect: "NoSchedule" },
  { key: "a", effect: "NoExecute" },
  { key: "b", effect: "NoSchedule" },
]);
const newA = frozen({ ...a, value: "y" });
const nodeWith = (...taints) => frozen({ metadata: { name: "n" }, spec: { unschedulable: true, taints } });

for (const [name, args, expected] of [
  [
    "parseTaints",
    [["a=x:NoSchedule", "b=:NoSchedule", "c-", "d=v:NoExecute-"]],
    { taintsToAdd: [a, b], taintsToRemove: [{ key: "c" }, { key: "d", effect: "NoExecute" }] },
  ],
  ["formatTaint", [a], "a=x:NoSchedule"],
  ["formatTaint", [b], "b:NoSchedule"],
  ["addOrUpdateTaint", [nodeWith(a, b), newA], { node: nodeWith(newA, b), updated: true }],
  ["addOrUpdateTaint", [nodeWith(a), a], { node: nodeWith(a), updated: false }],
  ["addOrUpdateTaint", [{}, b], { node: { spec: { taints: [b] } }, updated: true }],
  ["removeTaint", [nodeWith(a, b), newA], { node: nodeWith(b), updated: true }],
  ["removeTaint", [nodeWith(a), a2], { node: nodeWith(a), updated: false }],
  ["deleteTaint", [[a, a2], newA], { taints: [a2], deleted: true }],
  ["deleteTaintsByKey", [[a, b, a2], "a"], { taints: [b], deleted: true }],
  ["deleteTaintsByKey", [undefined, "a"], { taints: [], deleted: false }],
  ["taintExists", [[a], newA], true],
  ["taintExists", [[a], a2], false],
  [
    "taintSetDiff",
    [
      [a, b],
      [newA, a2],
    ],
    { taintsToAdd: [b], taintsToRemove: [a2] },
  ],
  ["taintSetFilter", [[a, b], (taint) => taint.key === "b"], [b]],
  [
    "checkIfTaintsAlreadyExists",
    [
      [a, b],
      [b, a2, newA],
    ],
    "b,a",
  ],
  ["reorganizeTaints", [nodeWith(a), false, [b], []], { operation: lib.TAINTED, taints: [b, a] }],
  ["reorganizeTaints", [nodeWith(a, a2), false, [b], [{ key: "a" }]], { operation: lib.MODIFIED, taints: [b] }],
  ["reorganizeTaints", [nodeWith(a, a2), false, [], [a2]], { operation: lib.UNTAINTED, taints: [a] }],
  ["editTaints", [[a], ["a=y:NoSchedule"], { overwrite: true }], { operation: lib.MODIFIED, taints: [newA] }],
]) {
  test(`${name} gives ${JSON.stringify(expected)}`, () => assert.deepEqual({ ...lib }[name](...args), expected));
}

test("a bad spec is named with its cause", () => {
  for (const [specs, code, message] of [
    [["b=x"], "invalid-taint-spec", /^`b=x` is no taint spec: it has no effect/],
    [["b:Never"], "invalid-taint-spec", /^`b:Never` .* `Never` is no effect/],
    [["a=y:NoSchedule"], "taint-exists", /^`a=y:NoSchedule` .*overwrite/],
    [["z-"], "taint-not-found", /^`z-`/],
  ]) {
    assert.throws(() => lib.editTaints([a], specs), { name: "KubetaintError", code, message });
  }
  assert.throws(() => lib.parseTaints("a:NoSchedule"), TypeError);
  assert.throws(() => lib.taintExists([a]), TypeError);
  const misspelt = [{ key: "a", efect: "NoSchedule" }];
  assert.throws(() => lib.reorganizeTaints({ spec: { taints: [a] } }, true, [], misspelt), /did you mean `effect`/);
  assert.throws(() => lib.checkTolerations([a], [["a", "Exists"]]), TypeError);
});

test("a flag's value replaces its list, and a bad one changes nothing", () => {
  const taints = [a2];
  const flag = lib.newTaintsVar(taints);
  flag.set("a=x:NoSchedule,b:NoSchedule");
  assert.throws(() => flag.set("c:NoSchedule,d"), { name: "KubetaintError" });
  assert.deepEqual([taints, String(flag), flag.type()], [[a, b], "a=x:NoSchedule,b=:NoSchedule", "[]api.Taint"]);
  flag.set("");
  assert.deepEqual(taints, []);
});

test("the builder and the options set no defaults, and the last write wins", () => {
  const expected = { key: "k", operator: "Equal", value: "v", effect: "NoExecute", tolerationSeconds: 0 };
  const builder = lib.tolerationBuilder().withKey("k").withOperator("Equal").withValue("v").noSchedule();
  assert.equal(builder.build().effect, "NoSchedule");
  assert.deepEqual(builder.withEffect("NoExecute").withTolerationSeconds(0).build(), expected);
  const options = [
    lib.withKey("k"),
    lib.withOperator("Equal"),
    lib.withValue("v"),
    lib.noSchedule(),
    lib.withEffect("NoExecute"),
  ];
  assert.deepEqual(lib.newToleration(...options, lib.withTolerationSeconds(0)), expected);
  assert.deepEqual(lib.newToleration(lib.withTolerationSeconds(5), lib.withTolerationSeconds(null)), {});
});

test("the master and control-plane tolerations have no operator", () => {
  assert.deepEqual(lib.noScheduleOnMaster(), { key: "node-role.kubernetes.io/master", effect: "NoSchedule" });
  assert.equal(lib.noScheduleOnMaster().key, lib.MASTER_NODE_TOLERATION_KEY);
  assert.deepEqual(lib.noScheduleOnControlPlane(), {
    key: "node-role.kubernetes.io/control-plane",
    effect: "NoSchedule",
  });
});

test("predicates give the messages of those that fail", () => {
  const has = (field) => (toleration) => ({ message: `no ${field}`, ok: field in toleration });
  assert.deepEqual(lib.runPredicates(lib.noScheduleOnMaster(), has("key"), has("operator")), {
    ok: false,
    messages: ["no operator"],
  });
});
