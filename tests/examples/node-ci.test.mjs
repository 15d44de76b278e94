import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyExample } from "./project.mjs";

const { folder, env, write } = copyExample("node-ci");
const read = (name) => readFileSync(join(folder, name), "utf8");

function npmTest() {
  const { status, stdout, stderr } = spawnSync("npm", ["test", "--silent"], { cwd: folder, env, encoding: "utf8" });
  return { status, stdout, stderr };
}

function edit(t, name, from, to) {
  const text = read(name);
  write(name, text.replace(from, to));
  t.after(() => write(name, text));
}

test("it passes, and prints what its README shows", () => {
  const [, stdout] = read("README.md").match(/```text\n([^`]+)/);
  assert.deepEqual(npmTest(), { status: 0, stdout, stderr: "" });
});

test("a workload with nowhere to go fails it", (t) => {
  edit(t, "manifests/bindings.yaml", /(name: ledger.*)oslo, /s, "$1");
  const { status, stdout, stderr } = npmTest();
  assert.match(stdout, /tokyo goes down:\n {2}ledger is evicted at once, WITH NOWHERE TO GO/);
  assert.deepEqual([status, stderr], [1, ""]);
});

test("an unsound policy fails it", (t) => {
  edit(t, "manifests/policies.yaml", / {2}removeOnConditions:\n.*\n/, "");
  const { status, stderr } = npmTest();
  assert.match(stderr, /^manifests\/policies\.yaml:\d+: warning\[taint-never-removed\]/);
  assert.equal(status, 1);
});
