// `check --base`, and the Markdown of `check`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, kubetaint } from "../support/command.mjs";

/** It has one warning for each key: nothing removes the taint. */
const policy = (name, keys = [name]) => `---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: ${name}}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  taints:
${keys.map((key) => `  - {key: example.com/${key}, effect: NoSchedule}\n`).join("")}`;

const faulty = (name) => `---\n{apiVersion: v1, kind: Node, metadata: {name: ${name}}, spec: {taints: 1}}\n`;
const many = (count) => Array.from({ length: count }, (_, index) => faulty(`n${index}`)).join("");

function change(t, before, after) {
  const under = (side, files) => Object.entries(files).map(([path, text]) => [`${side}/${path}`, text]);
  const cwd = join(folderWith(t, Object.fromEntries([...under("old", before), ...under("new", after)])), "new");
  return { cwd, check: (args, env) => kubetaint(["check", "--base", "../old", ...args], { cwd, env, input: "" }) };
}

const CASES = [
  ["a finding on another line is old", { "a.yaml": policy("a") }, { "a.yaml": `# Note\n${policy("a")}` }, [], 1],
  ["a finding in a renamed file is old", { "a.yaml": policy("a") }, { "b/c.yaml": policy("a") }, [], 1],
  [
    "a finding that moves down a list is old",
    { "a.yaml": policy("a") },
    { "a.yaml": policy("a", ["b", "a"]) },
    ["a"],
    1,
  ],
  ["a mended finding excuses no other", { "a.yaml": faulty("a") }, { "a.yaml": faulty("b") }, ["b"], 0],
  ["a second of the same is new", { "a.yaml": faulty("a") }, { "a.yaml": faulty("a") + faulty("a") }, ["a"], 1],
  [
    "a finding that is mended in one file and made in another is new",
    { "test.yaml": faulty("a") },
    { "test.yaml": faulty("a").replace("1}}", "[]}}"), "prod.yaml": faulty("a") },
    ["a"],
    0,
  ],
  ["600 old findings hide no new one", { "a.yaml": many(600) }, { "a.yaml": many(601) }, ["n600"], 600],
  ["a base with no manifests excuses nothing", { "README.md": "" }, { "a.yaml": policy("a") }, ["a"], 0],
];

for (const [name, before, after, fresh, known] of CASES) {
  test(name, (t) => {
    const { status, stdout } = change(t, before, after).check([".", "-o", "json"]);
    const { diagnostics, old } = JSON.parse(stdout);
    const names = diagnostics.filter(({ severity }) => severity !== "info").map(({ object }) => object.name);
    assert.deepEqual([status, names, old.length], [fresh.length > 0 ? 1 : 0, fresh, known]);
  });
}

test("the summing up counts new and old findings apart", (t) => {
  const { stdout } = change(t, { "a.yaml": policy("a") }, { "a.yaml": policy("a") + policy("b") }).check(["a.yaml"]);
  assert.equal(stdout, "Checked 1 file: 1 new warning. The base already had 1 finding.\n");
});

test("an input that would be its own base is refused", (t) => {
  const { cwd, check } = change(t, { "a.yaml": policy("a") }, { "a.yaml": policy("a") });
  for (const args of [[], ["-"], [cwd], ["../new"], [".", join(cwd, "a.yaml")], [".", "--base", "."]]) {
    const { status, stderr } = check(args);
    assert.equal(status, 2);
    assert.match(stderr, /--base has no earlier copy of/);
  }
  assert.match(check([".", "--base", "nowhere"]).stderr, /--base needs a folder/);
});

test("`-o github` adds every new finding to the job's summary, as `-o markdown` prints them", (t) => {
  const { cwd, check } = change(t, { "a.yaml": many(1) }, { "a.yaml": many(61), "summary.md": "Earlier\n" });
  const annotations = check([".", "-o", "github"], { GITHUB_STEP_SUMMARY: join(cwd, "summary.md") }).stdout;
  assert.equal(annotations.match(/^::error /gm).length, 60);
  const { stdout } = check([".", "-o", "markdown"]);
  assert.equal(readFileSync(join(cwd, "summary.md"), "utf8"), `Earlier\n${stdout}\n`);
  const rows = stdout.split("Already in the base").map((part) => part.match(/^\| `a\.yaml:/gm).length);
  assert.deepEqual(rows, [60, 1]);
});
