// What people paste gives the answer of the clean input, or says what to use instead.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { evaluate, formatTaint } from "kubetaint";

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8");
const faults = ({ diagnostics }) => diagnostics.filter((d) => d.severity !== "info").map((d) => d.code);
const taints = ({ targets }) => Object.fromEntries(targets.map((t) => [t.name, t.taints.map(formatTaint).sort()]));
const policies = sample("karmada/get-policies.yaml");

for (const [twin, files] of Object.entries({
  "karmada/get-clusters.yaml": ["get-clusters.json", "describe-clusters.txt"],
  "kubernetes/get-nodes.yaml": [
    "get-nodes.json",
    "raw-nodelist.json",
    "describe-nodes.txt",
    "describe-node.txt",
    "get-node-managed-fields.yaml",
    "get-node-managed-fields.json",
  ],
})) {
  for (const file of files) {
    test(`${file} gives the taints of its YAML twin`, () => {
      const expected = taints(evaluate([sample(twin), policies]));
      const text = sample(twin.replace(/[^/]+$/, file));
      for (const form of [
        text,
        text.replaceAll("\n", "\r\n"),
        `me@host:~$ kubectl get\n${text.replace(/^/gm, "  ")}`,
      ]) {
        const result = evaluate([form, policies]);
        assert.deepEqual(faults(result), []);
        assert.equal(result.targets.length, /-node[.-]/.test(file) ? 1 : 5);
        for (const [name, got] of Object.entries(taints(result))) assert.deepEqual(got, expected[name]);
      }
    });
  }
}

test("a table says what to use instead", () => {
  for (const file of ["karmada/get-clusters.txt", "kubernetes/get-nodes-wide.txt"]) {
    const [{ code, line, message }] = evaluate(sample(file)).diagnostics;
    assert.deepEqual([code, line], ["table-input", 1]);
    assert.match(message, /-o yaml/);
  }
});

const node = (name) => `kind: Node\nmetadata:\n  name: ${name}\n`;
const json = (name) => JSON.stringify({ kind: "Node", metadata: { name } }, null, 2);
const item = (text) => `- ${text.replaceAll("\n", "\n  ").trimEnd()}\n`;

for (const [name, text, codes = []] of [
  [
    "prose around fences",
    `Any idea why?\n\`\`\`yaml\n${node("a")}\`\`\`\nAnd this: one\n~~~\n${node("b")}~~~\nThanks!`,
  ],
  ["a fence with no line breaks", `\`\`\`${node("a")}---\n${node("b").trim()}\`\`\``],
  [
    "two commands",
    `[root@host ~]# kubectl get no a \\\n  -o yaml\n${node("a")}PS C:\\> kubectl get no b\n${node("b")}$ `,
  ],
  ["here-documents", `cat <<'END' | kubectl apply -f -\n${node("a")}END\nkubectl apply -f - <<EOF\n${node("b")}EOF\n`],
  ["log lines", `E1225 10:00:00.000000 1 memcache.go:265] no route\n${node("a")}Warning: old\n${node("b")}`],
  ["joined files", `\ufeff${node("a")}---\n\ufeff${node("b")}`],
  ["a prompt right after JSON", `${json("a")}${json("b")}me@host:~$ `],
  ["only carriage returns, after a comment", `${`# nodes\n${node("a")}`.replaceAll("\n", "\r")}\n---\n${node("b")}`],
  ["lone carriage returns", `${node("a").replaceAll("\n", "\r\r\n")}---\n${node("b")}`],
  ["a bracket at the margin", `kind: Node\nmetadata: {\nname: a\n}\n---\n${node("b")}`],
  ["a typed list that names its kind last", "items:\n- metadata: {name: a}\n- metadata: {name: b}\nkind: NodeList\n"],
  [
    "an alias across items",
    "items:\n- {kind: &k !!str Node, metadata: {name: a}}\n- {kind: *k, metadata: {name: b}}\n",
  ],
  [
    "a broken item of a List",
    `items:\n${item(node("a"))}${item(node("[x"))}${item(node("b"))}kind: List\n`,
    ["syntax-error"],
  ],
  [
    "a broken item of a JSON List",
    `{"items": [\n${["a", "x", "b"].map(json).join(",\n").replace('"x"', '"x" "y"').replace(/^/gm, "  ")}\n]}`,
    ["syntax-error"],
  ],
  [
    "a broken object in a JSON stream",
    `${json("a")}\n${json("x").replace('"x"', "[")}\n${json("b")}`,
    ["syntax-error"],
  ],
  [
    "a server error between objects",
    `${node("a")}Error from server (NotFound): nodes "x" not found\n${node("b")}`,
    ["server-error"],
  ],
  [
    "two Lists with no separator",
    `items:\n${item(node("x"))}kind: List\nitems:\n${item(node("a"))}${item(node("b"))}kind: List\n`,
    ["missing-separator"],
  ],
  [
    "misspelt and misplaced conditions",
    `${node("a")}status:\n  condtions: []\n---\n${node("b")}conditions: []\n`,
    ["unknown-field", "misplaced-field"],
  ],
]) {
  test(name, () => {
    const result = evaluate(text);
    assert.deepEqual([Object.keys(taints(result)), faults(result)], [["a", "b"], codes]);
  });
}

test("a message with line breaks does not end a described cluster's status", () => {
  const text = sample("karmada/describe-clusters.txt").replaceAll(
    "collected complete",
    "failed\nError Code: 7\ncollected",
  );
  assert.deepEqual(taints(evaluate(text)), taints(evaluate(sample("karmada/get-clusters.yaml"))));
});
