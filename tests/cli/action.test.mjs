// Plays the shell steps of action.yml on a local repository, as a runner would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { marked } from "marked";
import { parse, stringify } from "yaml";
import { folderWith, kubetaint, root } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";
import { COMMIT_ALL, gitopsRepository } from "../support/repository.mjs";

const source = readFileSync(join(root, "action.yml"), "utf8");
const action = parse(source);

function repository(t) {
  const { folder, cwd, shell } = gitopsRepository(t);
  shell(COMMIT_ALL);
  const base = shell("git rev-parse HEAD").stdout.trim();
  const [summary, output] = [join(folder, "summary.md"), join(folder, "output")];
  function play(given = {}, workspace = cwd) {
    for (const file of [summary, output]) writeFileSync(file, "");
    const inputOf = (name) => given[name] ?? (name === "base" ? base : action.inputs[name].default);
    const runner = {
      GITHUB_ACTION_PATH: root,
      GITHUB_WORKSPACE: workspace,
      GITHUB_STEP_SUMMARY: summary,
      GITHUB_OUTPUT: output,
      RUNNER_TEMP: folder,
    };
    const results = action.runs.steps
      .filter(({ run }) => run)
      .map(({ run, env = {} }) => {
        const inputs = Object.entries(env).map(([name, value]) => [
          name,
          inputOf(/^\$\{\{ inputs\.(\S+) \}\}$/.exec(value)[1]),
        ]);
        return shell(`cd "$GITHUB_WORKSPACE"\n${run}`, { ...runner, ...Object.fromEntries(inputs) });
      });
    assert.deepEqual(
      results.slice(0, -1).map(({ status }) => status),
      [0, 0],
    );
    const { status, stdout } = results.at(-1);
    return { status, log: stdout, summary: readFileSync(summary, "utf8"), output: readFileSync(output, "utf8") };
  }
  return { folder, cwd, shell, play, write: (path, text) => writeFileSync(join(cwd, path), text) };
}

/** The lines that a runner obeys. It also finds the older form, `##[`, in the middle of a line. */
function commandsIn(log) {
  const live = log.replace(/^::stop-commands::(.+)\n[\s\S]*?^::\1::$/gm, "");
  return live.split(/\r\n|\r|\n/).filter((line) => /^\s*::|##\[/.test(line));
}

const LOSE_SPARE = "grep -v 'affinityName: spare' apps/ledger.yaml > edited && mv edited apps/ledger.yaml";

test("a change is compared with its base, outages are tried, and the checkout stays as it was", (t) => {
  const { shell, play } = repository(t);
  assert.match(play().summary, /no difference/);
  shell(LOSE_SPARE);
  const { status, summary, output, log } = play();
  assert.equal(status, 0, log);
  assert.match(
    summary,
    /### kubetaint diff.*`deployment\/shop\/ledger`.*no longer survives.*\n\n### kubetaint what-if.*\| down \|/s,
  );
  assert.match(output, /^key=[0-9a-f]{40}\ndist=.*pkg\/dist\n$/);
  assert.equal(shell("git status --short").stdout, " M apps/ledger.yaml\n");
  assert.equal(play({ "fail-on-outcome": "down" }).status, 1);
});

test("a shallow checkout fetches its base", (t) => {
  const { folder, cwd, shell, play } = repository(t);
  shell(
    `${LOSE_SPARE} && git commit --quiet --all --message Second && git clone --quiet --depth 1 "file://${cwd}" ../clone`,
  );
  assert.match(play({}, join(folder, "clone")).summary, /no longer survives/);
});

test("the inputs choose the paths and flags, and a path may be new", (t) => {
  const { shell, play } = repository(t);
  shell("mkdir 'new $(path)' && cp apps/ledger.yaml 'new $(path)'");
  const { status, summary, log } = play({
    path: "new $(path)",
    fleet: "fleet",
    each: "region",
    flags: "--no-failover\n--karmada-version 1.14",
    "fail-on": "error",
  });
  assert.equal(status, 0, log);
  assert.match(summary, /`deployment\/shop\/ledger` \| added.*`each region`/s);
});

test("a change of the fleet is compared too, wherever the fleet is", (t) => {
  const { shell, play } = repository(t);
  shell("mkdir k8s && git mv apps policies k8s && git commit --quiet --message Second");
  const given = { base: "HEAD", path: "k8s", fleet: "fleet" };
  assert.doesNotMatch(play(given).summary, /The fleet changes/);
  shell("sed -i.old 's/env: prod/env: test/' fleet/clusters.yaml");
  assert.match(play(given).summary, /no difference.*The fleet changes too.*3 apps changed/s);
  const { summary } = play({ ...given, path: "." });
  assert.match(summary, /^### kubetaint diff\n\nIn the given fleet: 3 apps changed/);
  assert.doesNotMatch(summary, /duplicate-object/);
});

test("--exclude leaves the same out of the base, and deleting every app is no all-clear", (t) => {
  const { shell, play } = repository(t);
  shell(`mkdir k8s && git mv apps policies fleet k8s && mkdir k8s/vendor
    sed 's/NoExecute/NoSchedule/' k8s/policies/outage.yaml > k8s/vendor/outage.yaml
    git add . && git commit --quiet --message Second`);
  const given = { base: "HEAD", path: "k8s", flags: "--exclude k8s/vendor" };
  assert.match(play(given).summary, /no difference.*are equivalent/s);
  shell("rm -r k8s/apps");
  assert.match(play(given).summary, /so deleting it was not compared/);
});

test("what was not done is said, and what could not be done fails the job", (t) => {
  const { play } = repository(t);
  const skipped = play({ base: "", each: "" });
  assert.deepEqual(
    [skipped.status, skipped.summary],
    [0, "### kubetaint diff\n\nThere is no base commit, so nothing was compared.\n\n"],
  );
  const lost = play({ base: "0".repeat(40) });
  assert.equal(lost.status, 1);
  assert.match(lost.log, /^::error .*base commit could not be read/m);
  const missing = play({ path: "nowhere" });
  assert.equal(missing.status, 1);
  assert.equal(missing.summary.match(/It could not run/g).length, 2);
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
    commands.filter((line) => !/^::(error|warning|notice) title=kubetaint /.test(line)),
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
