// Input that is too deep, too large or not data at all gets an error, and costs nothing beside it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "kubetaint";
import { hostile } from "../../bench/hostile-inputs.mjs";

const good = { kind: "Node", metadata: { name: "good" } };
const outcome = ({ targets, diagnostics }) => ({
  names: targets.map((target) => target.name),
  errors: diagnostics.filter((d) => d.severity === "error").map((d) => d.code),
});

for (const [name, make] of Object.entries(hostile)) {
  test(name, () => {
    const { targets, diagnostics } = evaluate([make(), JSON.stringify(good)]);
    assert.equal(targets.at(-1).name, "good");
    assert.ok(diagnostics.some((d) => d.code === "limit-exceeded"));
    assert.ok(diagnostics.length < 1010);
  });
}

test("the faults past the cap are counted", () => {
  const { diagnostics } = evaluate(`kind: Cluster\nspec: {zones: [${"1,".repeat(700)}]}`);
  assert.match(diagnostics.at(-1).message, /first 500 errors are listed; there are 200 more/);
});

test("nesting of exactly the limit is read", () => {
  const nested = (depth) => `{"kind": "Node", "x": ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
  for (const form of [(text) => text, JSON.parse]) {
    assert.deepEqual(outcome(evaluate(form(nested(128)))), { names: ["(unnamed)"], errors: [] });
  }
  assert.deepEqual(outcome(evaluate(nested(129))), { names: [], errors: ["limit-exceeded"] });
});

test("a source past 1.5 GiB is not read", () => {
  const result = evaluate([{ file: "huge", text: new Uint8Array(3 * 2 ** 29 + 1) }, good]);
  assert.deepEqual(outcome(result), { names: ["good"], errors: ["limit-exceeded"] });
  assert.equal(result.diagnostics[0].file, "huge");
});

test("an object that cannot be read costs only itself", () => {
  const cyclic = { kind: "Node", metadata: { name: "bad" } };
  cyclic.spec = cyclic;
  const throwing = {
    kind: "Node",
    get status() {
      throw new Error("no access");
    },
  };
  for (const [bad, message] of [
    [cyclic, /^spec refers to an object that holds it/],
    [throwing, /^status throws when it is read: no access/],
    [{ kind: "Node", metadata: { name: "\ud800" } }, /^metadata\.name holds a lone surrogate/],
    [{ kind: "Node", metadata: { labels: new Map([["a", "b"]]) } }, /^metadata\.labels is a Map/],
  ]) {
    for (const input of [[bad, good], { kind: "List", items: [bad, good] }, [{ kind: "List", items: [bad, good] }]]) {
      const result = evaluate(input);
      assert.deepEqual(outcome(result), { names: ["good"], errors: ["unreadable-object"] });
      assert.match(result.diagnostics[0].message, message);
    }
  }
});

test("bytes that are no text cost only their document, and are placed", () => {
  const [before, after] = ["kind: Node\nnote: é", `\n---\n${JSON.stringify(good)}`];
  for (const input of [
    `${before}\ud800${after}`,
    `${before}\0${after}`,
    Buffer.concat([before, [0xff], after].map((part) => Buffer.from(part))),
  ]) {
    const result = evaluate(input);
    assert.deepEqual(outcome(result), { names: ["good"], errors: ["invalid-text"] });
    assert.deepEqual([result.diagnostics[0].line, result.diagnostics[0].column], [2, 8]);
  }
});

test("a key named __proto__ is only a key", () => {
  const text =
    '{"kind": "Node", "metadata": {"name": "__proto__", "labels": {"__proto__": "x"}}, "__proto__": {"spec": {"unschedulable": true}}}';
  for (const input of [text, JSON.parse(text)]) {
    assert.deepEqual(evaluate(input).targets, [{ kind: "Node", name: "__proto__", taints: [], changes: [] }]);
  }
  assert.equal({}.spec, undefined);
});
