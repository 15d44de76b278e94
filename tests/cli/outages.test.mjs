// What the text of diff and place says about the inputs in tests/cases/outages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NOW } from "../support/cases.mjs";
import { kubetaint, root } from "../support/command.mjs";

const run = (args, folder = "") => kubetaint(args, { cwd: join(root, "tests/cases/outages", folder) });
const diff = (folder, ...flags) => run(["diff", "before.yaml", "after.yaml", "-f", "fleet.yaml", ...flags], folder);

test("a typo in a resourceSelector is a difference that names the app", () => {
  const { status, stdout } = diff("diff-resource-selector-typo");
  assert.equal(status, 1);
  assert.match(stdout, /deployment\/shop\/basket +worse +no policy +loses /);
  assert.match(stdout, /Verdict: worse. 1 app changed/);
  assert.match(
    diff("diff-resource-selector-typo", "-omarkdown").stdout,
    /\| `deployment\/shop\/basket` \| worse \| no policy \|/,
  );
});

test("a new workload that nothing allows has a row", () => {
  const { status, stdout } = diff("diff-no-row-for-stranded");
  assert.equal(status, 1);
  assert.match(stdout, /propagationpolicy\/shop\/ledger +stranded: can be placed +nowhere\n/);
  assert.doesNotMatch(stdout, /equivalent/);
});

test("a diff that compared nothing does not pass", () => {
  const { status, stdout } = run(["diff", "before.yaml", "after.yaml"], "diff-no-row-for-stranded");
  assert.equal(status, 1);
  assert.match(stdout, /has no cluster or node to try that on\n\nVerdict: not compared/);
});

for (const [name, says, avoids] of [
  ["statefulset-stuck-terminating", /vault-0.*Terminating/, /08:05:00Z/],
  ["statefulset-not-replaced", /Terminating.*out-of-service/s],
  ["eviction-loop-timed", /again/],
  ["eviction-loop-pinned", /nodeName/],
  ["tolerates-nothing-beside-timed-eviction", /ruff: evicted after 90s\n.*sick:NoExecute for 90s/],
]) {
  test(`place tells of ${name}`, () => {
    const { status, stdout, stderr } = run(["place", `${name}.yaml`, "--now", NOW]);
    assert.equal(status, 0);
    assert.match(stdout + stderr, says);
    if (avoids) assert.doesNotMatch(stdout + stderr, avoids);
  });
}

test("a placement that tolerates nothing does not contradict the time that the applied one gives", () => {
  const text = readFileSync(join(root, "tests/cases/outages/tolerates-nothing-beside-timed-eviction.yaml"), "utf8");
  const { stdout } = kubetaint(["place", "--now", NOW], { input: `${text}  placement: {}\n` });
  assert.match(stdout, /ruff: evicted after 90s\n.*its applied placement sets the time\n/);
});
