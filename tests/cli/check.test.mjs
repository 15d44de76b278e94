import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { check } from "kubetaint";
import { parse } from "yaml";
import { folderWith, kubetaint, root } from "../support/command.mjs";
import { documents, NOW, policy, SAMPLES, soundPolicy } from "./documents.mjs";

const run = (input, ...flags) => kubetaint(["check", ...flags], { input });

test("the sample policies pass", () => {
  const { status, stdout } = kubetaint(["check", SAMPLES[1]]);
  assert.deepEqual({ status, stdout }, { status: 0, stdout: "Checked 1 file: no errors or warnings.\n" });
});

test("a finding has its witness under it, as the manual shows", (t) => {
  const cwd = folderWith(t, { "policy.yaml": policy() });
  const { stdout, stderr } = kubetaint(["check", "policy.yaml"], { cwd });
  const finding = stderr.trimEnd();
  assert.match(finding, /^warning\[taint-never-removed\].*\n {2}= for example, a cluster with condition Ready=False$/s);
  assert.ok(readFileSync(join(root, "docs/command.md"), "utf8").includes(finding), finding);
  assert.equal(stdout, "Checked 1 file: 1 warning.\n");
});

test("a witness shows everything that it holds", () => {
  const input = `${policy()}  targetClusters:
    clusterNames: [oslo]
    labelSelector: {matchLabels: {env: prod, tier: ""}}
    fieldSelector:
      matchExpressions: [{key: region, operator: In, values: [eu]}, {key: zone, operator: In, values: [a]}]
`;
  assert.match(
    run(input).stderr,
    /with name oslo; labels env=prod, tier=""; region eu; zone a; condition Ready=False\n/,
  );
});

test("a witness cannot write to the terminal", () => {
  const { stderr } = run(policy().replace("Ready", '"a\\e[2Jb"'));
  assert.match(stderr, /with condition a\\u001b\[2Jb=False\n/);
  assert.ok(!stderr.includes("\x1b"));
});

test("warnings fail unless --fail-on error, and errors always do", () => {
  const statuses = (input) =>
    [[], ["--fail-on=warning"], ["--fail-on=error"]].map((flags) => run(input, ...flags).status);
  assert.deepEqual(statuses(soundPolicy()), [0, 0, 0]);
  assert.deepEqual(statuses(policy()), [1, 1, 0]);
  assert.deepEqual(statuses(soundPolicy({ statusValues: "[False]" })), [1, 1, 1]);
  assert.match(run("", "--fail-on", "never").stderr, /--fail-on is warning or error, not "never"/);
});

test("the summary counts, and tells of fixes", () => {
  const { stdout } = run(policy({ statusValues: "[False]" }));
  assert.equal(stdout, "Checked 1 file: 1 error and 1 warning. 1 has a fix; see --fix.\n");
});

test("the annotation silences a warning", () => {
  const input = policy().replace("metadata:", "metadata:\n  annotations: {kubetaint/ignore: taint-never-removed}");
  assert.equal(run(input).status, 0);
});

test("-o json and -o yaml are the library's result", () => {
  const expected = check({ file: "<stdin>", text: policy() }, { now: NOW });
  assert.ok(expected.diagnostics[0].witness);
  assert.deepEqual(JSON.parse(run(policy(), "-ojson", "--now", NOW).stdout), expected);
  assert.deepEqual(parse(run(policy(), "-oyaml", "--now", NOW).stdout), expected);
});

test("the other files of a GitOps repository pass", (t) => {
  const cwd = folderWith(t, {
    "policy.yaml": documents(soundPolicy(), "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"),
    "base/kustomization.yml": "resources: [../policy.yaml]\n",
    "scenarios/a.yaml": "apiVersion: kubetaint/v1\nkind: Scenario\nname: a\nobjects: [{kind: Cluster}]\nsteps: []\n",
  });
  const { status, stdout } = kubetaint(["check", "."], { cwd });
  assert.deepEqual({ status, stdout }, { status: 0, stdout: "Checked 2 files: no errors or warnings.\n" });
});

test("empty input does not pass", () => {
  for (const input of ["", " \n"]) {
    assert.deepEqual(run(input), {
      status: 2,
      stdout: "",
      stderr: "error: the input is empty, so nothing was checked\n",
    });
  }
});

test("an unreadable file is status 2, and the rest is still checked", () => {
  const { status, stdout, stderr } = run(policy(), "-", "missing.yaml");
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "Checked 1 file: 1 warning.\n" });
  assert.match(stderr, /cannot read missing.yaml/);
});
