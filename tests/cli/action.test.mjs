// What the Action fails on, and what it reports. action-base.test.mjs has the commit that it compares with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { marked } from "marked";
import { stringify } from "yaml";
import { action, commandsIn, deployment, repository, source } from "../support/action.mjs";
import { folderWith, kubetaint, root } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";

const LOSE_SPARE = "grep -v 'affinityName: spare' apps/ledger.yaml > edited && mv edited apps/ledger.yaml";

const budget = (name, minAvailable) =>
  stringify({
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name },
    spec: { minAvailable, selector: { matchLabels: { app: name } } },
  });

test("a change for the worse fails, old weaknesses do not, and the checkout stays as it was", (t) => {
  const { shell, play } = repository(t);
  const untouched = play();
  assert.equal(untouched.status, 0, untouched.log);
  assert.equal(play({ "fail-on-outcome": "interrupted" }).status, 1);
  shell(LOSE_SPARE);
  const { status, summary, output, log } = play();
  assert.equal(status, 1, log);
  assert.match(
    summary,
    /### kubetaint diff.*`deployment\/shop\/ledger`.*no longer survives.*### kubetaint check.*### kubetaint what-if.*\| down \|/s,
  );
  assert.match(log, /^::error title=kubetaint::.*worse/m);
  assert.match(output, /^key=[0-9a-f]{40}\ndist=.*pkg\/dist\n$/);
  assert.equal(shell("git status --short"), " M apps/ledger.yaml");
  assert.equal(play({ "fail-on-change": "never" }).status, 0);
  assert.match(play({ "fail-on-change": "nevr" }).log, /^::error .*fail-on-change is worse or never/);
});

test("with no nodes, a new image and more replicas pass, and a single replica fails", (t) => {
  const { commit, play } = repository(t, { "web.yaml": deployment("web", 2), "lone.yaml": deployment("lone", 1) });
  commit({ "web.yaml": deployment("web", 3, "app:2"), "lone.yaml": deployment("lone", 1, "app:2") });
  const harmless = play();
  assert.equal(harmless.status, 0, harmless.log);
  commit({ "web.yaml": deployment("web", 1) });
  const { status, summary } = play();
  assert.equal(status, 1);
  assert.match(summary, /deployment\/(default\/)?web.*### kubetaint check/s);
});

test("an overlay is rendered on both sides, with its base outside the path", needs("kustomize"), (t) => {
  const overlay = (count) => stringify({ resources: ["../../base"], replicas: [{ name: "web", count }] });
  const { commit, play } = repository(t, {
    "base/web.yaml": deployment("web", 1),
    "base/kustomization.yaml": "resources: [web.yaml]\n",
    "overlays/prod/kustomization.yaml": overlay(3),
    "overlays/test/kustomization.yaml": overlay(1),
  });
  commit({ "base/web.yaml": deployment("web", 1, "app:2") });
  for (const path of [".", "overlays/prod"]) {
    const { status, log } = play({ path });
    assert.equal(status, 0, log);
  }
  commit({ "overlays/prod/kustomization.yaml": overlay(1) });
  for (const path of [".", "overlays/prod"]) {
    const { status, summary } = play({ path });
    assert.equal(status, 1);
    assert.match(summary, /deployment\/(default\/)?web.*### kubetaint check/s);
  }
});

test("findings that the base had fail nothing and get no annotation, and a new one fails", (t) => {
  const { commit, play } = repository(t, {
    "web.yaml": `${deployment("web", 2)}---\n${budget("web", 2)}`,
    "odd.yaml": "{kind: ClusterTaintPolicy, metadata: {name: odd}, spec: {}}\n",
    "cart.yaml": deployment("cart", 2),
  });
  commit({ "web.yaml": `# The shop's front\n${deployment("web", 2, "app:2")}---\n${budget("web", 2)}` });
  const old = play();
  assert.equal(old.status, 0, old.log);
  assert.deepEqual(
    commandsIn(old.log).filter((line) => !line.startsWith("::notice")),
    [],
  );
  assert.match(old.summary, /no new errors or warnings.*Already in the base.*budget-blocks/s);
  assert.equal(play({ base: "" }).status, 1);
  commit({ "budget.yaml": budget("cart", 2) });
  const { status, log } = play({ "fail-on-change": "never" });
  assert.equal(status, 1);
  assert.match(log, /^::warning title=kubetaint budget-blocks,file=budget.yaml/m);
  assert.equal(play({ "fail-on-change": "never", "fail-on": "error" }).status, 0);
});

test("the inputs choose the paths and flags, and a path may be new", (t) => {
  const { cwd, shell, commit, play } = repository(t);
  shell("mkdir 'new $(path)' && cp apps/ledger.yaml 'new $(path)'");
  commit();
  const { status, summary, log } = play({
    path: join(cwd, "new $(path)"),
    fleet: "fleet",
    each: "region",
    flags: "--no-failover\n--karmada-version 1.14",
    "fail-on": "error",
    "fail-on-change": "never",
  });
  assert.equal(status, 0, log);
  assert.match(summary, /`deployment\/shop\/ledger`.*added.*`each region`/s);
});

test("a change of the fleet is compared too, wherever the fleet is", (t) => {
  const { shell, play } = repository(t);
  shell("mkdir k8s && git mv apps policies k8s && git commit --quiet --message Second");
  const given = { base: "HEAD", path: "k8s", fleet: "fleet" };
  assert.equal(play(given).status, 0);
  shell("sed -i.old 's/env: prod/env: test/' fleet/clusters.yaml");
  for (const path of ["k8s", "."]) {
    const { status, summary } = play({ ...given, path });
    assert.equal(status, 1);
    assert.match(summary, /deployment\/shop\/web.*### kubetaint check/s);
    assert.doesNotMatch(summary, /duplicate-object/);
  }
});

test("a fleet that an earlier step made is on both sides, and manifests that one made are not compared", (t) => {
  const { folder, shell, commit, play } = repository(t);
  shell("mv fleet .. && mkdir k8s && git mv apps policies k8s");
  const base = commit();
  shell("cp -R ../fleet . && cp -R k8s rendered");
  for (const [path, fleet] of [
    ["k8s", "fleet"],
    ["k8s", join(folder, "fleet")],
    [".", "fleet"],
  ]) {
    const { status, log } = play({ base, path, fleet, each: "", flags: "--exclude rendered" });
    assert.equal(status, 0, log);
  }
  const { status, summary } = play({ base, path: "rendered", fleet: "fleet" });
  assert.equal(status, 1);
  assert.match(summary, /names nothing that is committed/);
});

test("--exclude leaves the same out of the base", (t) => {
  const { shell, commit, play } = repository(t);
  shell(`mkdir k8s && git mv apps policies fleet k8s && mkdir k8s/vendor
    sed 's/NoExecute/NoSchedule/' k8s/policies/outage.yaml > k8s/vendor/outage.yaml`);
  const { status, summary, log } = play({ base: commit(), path: "k8s", flags: "--exclude k8s/vendor" });
  assert.equal(status, 0, log);
  assert.doesNotMatch(summary, /duplicate-object/);
});

test("what was not done is said, and what could not be done fails the job", (t) => {
  const { play } = repository(t);
  const skipped = play({ base: "", each: "" });
  assert.equal(skipped.status, 0);
  assert.match(skipped.summary, /^There is no base commit, so nothing was compared.*### kubetaint check/s);
  assert.doesNotMatch(skipped.summary, /kubetaint (diff|what-if)/);
  const lost = play({ base: "0".repeat(40) });
  assert.equal(lost.status, 1);
  assert.match(lost.log, /^::error .*base commit could not be read/m);
  const missing = play({ path: "nowhere", "fail-on-change": "never" });
  assert.equal(missing.status, 1);
  assert.equal(missing.summary.match(/It could not run/g).length, 2);
  assert.match(missing.summary, /Not checked.*cannot read nowhere/s);
});

test("findings are annotations on their lines, and text from manifests stays text", (t) => {
  const { write, play } = repository(t);
  const text = "%0A\n::warning::one ##[error]two <img src=x> [link](x) @team";
  const policy = { apiVersion: "policy.karmada.io/v1alpha1", kind: "ClusterTaintPolicy", metadata: { name: "odd" } };
  write(
    "a,b::c.yaml",
    `${stringify(policy)}spec:\n  taints:\n  - {effect: NoSchedule, key: ${JSON.stringify(text)}}\n`,
  );
  const { status, log, summary } = play();
  assert.equal(status, 1);
  const commands = commandsIn(log);
  assert.deepEqual(
    commands.filter((line) => !/^::(error|warning|notice) title=kubetaint[ :]/.test(line)),
    [],
  );
  const annotation = commands.find((line) => line.includes("::warning::one"));
  assert.match(
    annotation,
    /^::\w+ title=kubetaint [\w-]+,file=a%2Cb%3A%3Ac.yaml,line=7,endLine=7,col=\d+,endColumn=\d+::.*%250A/,
  );
  const html = marked.parse(summary);
  assert.match(html, /&lt;img src=x&gt;/);
  assert.doesNotMatch(html.replace(/<code>.*?<\/code>/g, ""), /<img|<a |@team/);
});

test("`-o github` names a file that cannot be read", () => {
  const { status, stdout } = kubetaint(["check", "-o", "github", "nowhere.yaml"]);
  assert.deepEqual(
    [status, stdout.split("\n")[0]],
    [2, "::error title=kubetaint::cannot read nowhere.yaml: no such file or directory"],
  );
});

test("actionlint finds nothing in the action, its steps and the manual's workflows", needs("actionlint"), (t) => {
  const page = readFileSync(join(root, "docs/ci.md"), "utf8");
  const shown = [...page.matchAll(/^```yaml\n(on:.*?)^```$/gms)].map(([, text]) =>
    text.replace(/uses: \S+\/kubetaint@\S+/, "uses: ./"),
  );
  assert.ok(shown.some((text) => text.includes("uses: ./")));
  // actionlint reads only workflows, so the steps are given to it as one.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const steps = stringify({
    on: { workflow_call: { inputs } },
    jobs: { all: { "runs-on": "ubuntu-latest", steps: action.runs.steps } },
  });
  function lint(workflows) {
    const files = Object.fromEntries(workflows.map((text, place) => [`.github/workflows/${place}.yml`, text]));
    const cwd = folderWith(t, { ...files, "action.yml": source, ".git/HEAD": "" });
    const { status, stdout, stderr } = spawnSync("actionlint", { cwd, encoding: "utf8" });
    return [status, stdout + stderr];
  }
  assert.deepEqual(lint([steps, ...shown]), [0, ""]);
  assert.match(lint([steps.replace("inputs.path", "inputs.paths")])[1], /"paths" is not defined/);
});
