import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { trim } from "kubetaint";
import { kubetaint, root } from "../support/command.mjs";

const file = join(root, "tests/samples/kubernetes/get-nodes.yaml");

test("a file and a pipe give what `trim` does, under a header", () => {
  const input = readFileSync(file, "utf8");
  for (const { status, stdout } of [kubetaint(["snapshot", file]), kubetaint(["snapshot"], { input })]) {
    assert.equal(status, 0);
    assert.equal(stdout.replace(/^# kubetaint snapshot, version 1\..*\n/, ""), trim(input).yaml);
  }
});

test("input that is broken, or that leaves nothing to write, does not pass", () => {
  const broken = kubetaint(["snapshot"], { input: "kind: Node\nmetadata: {name: a}\n---\nkind: [\n" });
  assert.equal(broken.status, 1);
  assert.match(broken.stdout, /name: a/);
  for (const input of ["", "{apiVersion: v1, kind: List, items: []}"]) {
    const { status, stdout } = kubetaint(["snapshot"], { input });
    assert.deepEqual([status, stdout], [2, ""]);
  }
});
