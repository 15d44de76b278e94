// The commit that the Action compares with, for each event and each way of checking out.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { commandsIn, deployment, repository } from "../support/action.mjs";

const QUICK = { each: "" };
const baseIn = ({ log }) => /^The base is (\w+)\.$/m.exec(log)?.[1];

/** As actions/checkout does it: one commit, and none of its history. */
function checkOut({ folder, cwd, shell }, commit, then = "") {
  const workspace = mkdtempSync(join(folder, "workspace"));
  shell(`cd "${workspace}" && git init --quiet && git remote add origin "file://${cwd}"
    git fetch --quiet --depth 1 origin ${commit} && git checkout --quiet FETCH_HEAD
    ${then}`);
  return workspace;
}

/** A pull request of `files`. After it was opened, someone else left `cart` a single replica on main. */
function pullRequest(t, files) {
  const origin = repository(t, { "web.yaml": deployment("web", 3), "cart.yaml": deployment("cart", 3) });
  const { first, shell, commit } = origin;
  shell("git switch --quiet --create topic");
  commit(files);
  const head = commit({ "NOTES.md": "More\n" });
  shell("git switch --quiet main");
  const tip = commit({ "cart.yaml": deployment("cart", 1) });
  const merge = shell(`git switch --quiet --detach && git merge --quiet --no-ff --message Merge topic
    git update-ref refs/pull/1/merge HEAD && git rev-parse HEAD && git switch --quiet main`);
  const event = { before: first, pull_request: { head: { sha: head }, base: { sha: first } } };
  const play = (commit, more) =>
    origin.play(QUICK, { name: "pull_request", event, sha: merge, workspace: checkOut(origin, commit), ...more });
  return { origin, first, head, tip, merge, play };
}

test("a pull request is not blamed for what others merged", (t) => {
  const { first, head, tip, merge, play } = pullRequest(t, { "README.md": "Hello\n" });
  for (const [checkedOut, base] of [
    [merge, tip],
    [head, first],
  ]) {
    const result = play(checkedOut);
    assert.deepEqual([baseIn(result), result.status], [base, 0], result.log);
  }
});

test("a pull request is blamed for each of its own commits", (t) => {
  const { head, tip, merge, play } = pullRequest(t, { "web.yaml": deployment("web", 1) });
  for (const more of [{}, { name: "pull_request_target", sha: tip }]) {
    for (const { status, summary } of [play(head, more), play(merge, more)]) {
      assert.equal(status, 1);
      const [compared] = summary.split("### kubetaint check");
      assert.match(compared, /deployment\/(default\/)?web/);
      assert.doesNotMatch(compared, /cart/);
    }
  }
});

test("a head that merged main is compared with main, and not with its own first parent", (t) => {
  const { origin, first, tip, play } = pullRequest(t, { "README.md": "Hello\n" });
  const [head, merge] = origin
    .shell(`git switch --quiet topic && git merge --quiet --message Update main && git rev-parse HEAD
      git switch --quiet --detach main && git merge --quiet --no-ff --message Merge topic && git rev-parse HEAD`)
    .split("\n");
  const event = { pull_request: { head: { sha: head }, base: { sha: first } } };
  assert.equal(baseIn(play(head, { event, sha: merge })), tip);
});

test("a checkout that lacks the pull request is no pass", (t) => {
  const { tip, play } = pullRequest(t, { "web.yaml": deployment("web", 1) });
  const { status, log } = play(tip, { name: "pull_request_target", sha: tip });
  assert.equal(status, 1);
  assert.match(log, /does not hold the pull request/);
});

test("a merge queue, a push and a new branch each have their base, and other events have none", (t) => {
  const { first, head, tip, merge, play } = pullRequest(t, { "README.md": "Hello\n" });
  const made = { before: "0".repeat(40) };
  const cases = [
    [merge, { name: "merge_group", event: { merge_group: { base_sha: tip } } }, tip],
    [head, { name: "push", event: { before: first }, ref: "refs/heads/topic" }, first],
    [head, { name: "push", event: made, ref: "refs/heads/topic" }, first],
    [first, { name: "push", event: made }, undefined],
    [tip, { name: "schedule", event: {} }, undefined],
  ];
  for (const [sha, event, base] of cases) {
    const result = play(sha, { ...event, sha });
    assert.deepEqual([baseIn(result), result.status], [base, 0], result.log);
  }
});

test("a sparse checkout, and one below the workspace, are compared with the same part of the base", (t) => {
  const origin = repository(t, { "a/web.yaml": deployment("web", 3), "b/cart.yaml": deployment("cart", 3) });
  const head = origin.commit({ "a/web.yaml": deployment("web", 1) });
  const sparse = origin.play(QUICK, { workspace: checkOut(origin, head, "git sparse-checkout set a") });
  const below = origin.play({ ...QUICK, path: "repository/a" }, { workspace: origin.folder });
  for (const { status, summary } of [sparse, below]) {
    assert.equal(status, 1);
    assert.match(summary, /deployment\/(default\/)?web/);
    assert.doesNotMatch(summary, /cart/);
  }
});

/** `web` is in the submodule `vendor/inner`, which is one of `vendor`'s own. */
function withSubmodules(t) {
  const inner = repository(t, { "web.yaml": deployment("web", 3) });
  const [vendor, origin] = [repository(t, { "README.md": "" }), repository(t, { "cart.yaml": deployment("cart", 3) })];
  vendor.shell(`git submodule --quiet add "file://${inner.cwd}" inner`);
  vendor.commit();
  origin.shell(`git submodule --quiet add "file://${vendor.cwd}" vendor`);
  const before = origin.commit();
  function bump(replicas) {
    inner.commit({ "web.yaml": deployment("web", replicas) });
    vendor.shell("git submodule --quiet update --remote");
    vendor.commit();
    origin.shell("git submodule --quiet update --remote");
    return origin.commit();
  }
  const play = (commit, then) => origin.play(QUICK, { event: { before }, workspace: checkOut(origin, commit, then) });
  return { vendor, origin, bump, play };
}

test("submodules are on both sides, whether or not the checkout fetched them", (t) => {
  const { origin, bump, play } = withSubmodules(t);
  const [harmless, harmful] = [origin.commit({ "README.md": "Hello\n" }), bump(1)];
  for (const then of ["", "git submodule --quiet update --init --recursive --depth 1"]) {
    const passed = play(harmless, then);
    assert.equal(passed.status, 0, passed.log);
    assert.doesNotMatch(passed.summary, /added/);
    const { status, summary } = play(harmful, then);
    assert.equal(status, 1);
    assert.match(summary, /deployment\/(default\/)?web.*### kubetaint check/s);
  }
});

test("the base has a submodule that the change removes", (t) => {
  const { origin, play } = withSubmodules(t);
  origin.shell("git rm --quiet vendor");
  play(origin.commit());
  const copy = readdirSync(origin.folder).find((name) => name.startsWith("kubetaint."));
  assert.equal(readFileSync(join(origin.folder, copy, "base/vendor/inner/web.yaml"), "utf8"), deployment("web", 3));
});

test("a submodule that cannot be fetched is reported, and fails only a change to it", (t) => {
  const { vendor, origin, bump, play } = withSubmodules(t);
  const harmless = origin.commit({ "README.md": "Hello\n" });
  bump(4);
  origin.shell(`git config --file .gitmodules submodule.vendor.url "${vendor.folder}/##[error]gone"`);
  const changed = origin.commit();
  vendor.shell("rm -rf .git");
  const passed = play(harmless);
  assert.equal(passed.status, 0, passed.log);
  assert.match(passed.summary, /A submodule could not be fetched/);
  const { status, log } = play(changed);
  assert.equal(status, 1);
  assert.match(log, /##\[error\]gone/);
  assert.deepEqual(
    commandsIn(log).filter((line) => !/^::\w+ title=kubetaint/.test(line)),
    [],
  );
});
