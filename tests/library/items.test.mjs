// One odd or broken item of a list, among good ones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "kubetaint";

const names = ({ targets }) => targets.map(({ name }) => name);
const errors = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");
const list = (...items) =>
  `kind: List\nitems:\n${items.map((name) => `- kind: Node\n  metadata:\n    name: ${name}\n`).join("")}`;

for (const [title, items, expected, faults] of [
  ["an alias with no anchor, after another anchor", ["&q a", "*zz", "c"], ["a", "c"], 1],
  ["an odd item with an anchor that nothing names", ["&q !!binary a", "b"], ["a", "b"], 0],
  ["an alias to an odd item's anchor", ["a\n    x: &q !t b", "*q"], ["a", "b"], 0],
  ["an odd item's anchor that hides an earlier one", ["&q a", "b\n    x: &q !t c", "*q"], ["a", "b", "c"], 0],
  ["an odd item with an alias", ["a\n    x: &q b", "*q\n    x: !t c"], ["a", "b"], 0],
]) {
  test(title, () => {
    const result = evaluate(list(...items));
    assert.deepEqual([names(result), errors(result).length], [expected, faults]);
  });
}

test("in minified JSON, a broken item costs only itself, and is the one that is blamed", () => {
  const item = (name, rest) => `{"kind":"Node","metadata":{"name":"${name}"${rest}}}`;
  const text = `{"kind":"List","items":[${item("a", ',"x":"\\ud83d\\ude00"')},${item("b", ',"x":"}\\"" oops')},${item("c", "")}]}`;
  const result = evaluate(text);
  assert.deepEqual(names(result), ["a", "c"]);
  assert.deepEqual(
    errors(result).map(({ column }) => column),
    [text.indexOf("oops") + 1],
  );
});

test("a typed list's version counts for its items, before them or after", () => {
  const [kind, apiVersion, items] = ["ClusterList", "cluster.x-k8s.io/v1beta1", [{ metadata: { name: "a" } }]];
  for (const input of [
    { kind, apiVersion, items },
    { kind, items, apiVersion },
  ]) {
    assert.deepEqual(names(evaluate(JSON.stringify(input))), []);
  }
});

test("bytes are read to their real end, whatever a subclass says", () => {
  class Boastful extends Uint8Array {
    get length() {
      return 680;
    }
  }
  evaluate(`${"#".repeat(300)}\nkind: Node\nmetadata: {name: earlier}\n${"#".repeat(300)}`);
  const text = "kind: Node\nmetadata: {name: a}\n";
  assert.deepEqual(evaluate(new Boastful(new TextEncoder().encode(text))), evaluate(text));
});
