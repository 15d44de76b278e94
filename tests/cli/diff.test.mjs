import assert from "node:assert/strict";
import { test } from "node:test";
import { diff } from "kubetaint";
import { marked } from "marked";
import { parse } from "yaml";
import hard from "../cases/diagnostics/not-decided.mjs";
import { folderWith, kubetaint } from "../support/command.mjs";
import { apps, nodes } from "../support/crowd.mjs";
import { cluster, documents, NOW, soundPolicy } from "./documents.mjs";

const binding = (name, placement) =>
  `${JSON.stringify({
    apiVersion: "work.karmada.io/v1alpha2",
    kind: "ResourceBinding",
    metadata: { name, namespace: "shop" },
    spec: { clusters: [{ name: "oslo" }], placement },
  })}\n`;

const FILES = {
  "old.yaml": soundPolicy(),
  "same.yaml": soundPolicy({ statusValues: '["True", "Unknown"]' }).replace("operator: In", "operator: NotIn"),
  "new.yaml": soundPolicy({ effect: "NoExecute" }),
  "fleet.yaml": documents(cluster("oslo", "False"), binding("web", {})),
  "empty/README": "",
};

const run = (t, args, { files, input } = {}) =>
  kubetaint(["diff", "--now", NOW, ...args], { cwd: folderWith(t, { ...FILES, ...files }), input });

test("a rewrite that changes nothing is equivalent", (t) => {
  assert.deepEqual(run(t, ["old.yaml", "same.yaml", "-f", "fleet.yaml"]), {
    status: 0,
    stdout: `In the given fleet: no difference for 1 cluster or node, 1 app.
On all possible clusters: the taint policies are equivalent.
`,
    stderr: "",
  });
});

test("with no fleet, it says what it did not compare", (t) => {
  const { status, stdout } = run(t, ["old.yaml", "same.yaml"]);
  assert.equal(status, 0);
  assert.match(stdout, /^On all possible clusters: the taint policies are equivalent.\nPlacements and apps were not/);
});

test("a change shows its taints, evictions and witnesses", (t) => {
  const { status, stdout } = run(t, ["old.yaml", "new.yaml", "--fleet", "fleet.yaml", "--failover"]);
  assert.equal(status, 1);
  assert.match(stdout, /oslo +example.com\/outage:NoExecute +gained\n/);
  assert.match(stdout, /oslo +example.com\/outage:NoSchedule +left behind/);
  assert.match(stdout, /resourcebinding\/shop\/web +oslo +\S+ +at once, with nowhere else to go\n/);
  assert.match(stdout, /example.com\/outage:NoExecute +now added +condition Ready=False\n/);
  assert.match(stdout, /shop\/web +worse +stranded +is evicted from oslo, with nowhere to stay\n.*Verdict: worse/s);
});

test("a changed fleet is a difference, although the policies are equivalent", (t) => {
  const web =
    "apiVersion: policy.karmada.io/v1alpha1\nkind: PropagationPolicy\nmetadata: {name: web}\nspec: {resourceSelectors: [{apiVersion: apps/v1, kind: Deployment}], placement: {}}\n";
  const [up, down] = ["True", "False"].map((ready) => documents(cluster("oslo", ready), web));
  const files = { up, down };
  const failing = run(t, ["up", "down"], { files });
  assert.equal(failing.status, 1);
  assert.match(failing.stdout, /web +stranded: now blocked from +oslo\n.*Verdict: worse.*1 taint gained/s);
  assert.match(run(t, ["down", "up"], { files }).stdout, / lost\n.*web +now allowed on +oslo\n/s);
});

test("-o json and -o yaml are the library's result, and any one part may be piped in", (t) => {
  const paths = ["old.yaml", "new.yaml", "-f", "fleet.yaml"];
  const side = (file) => [FILES["fleet.yaml"], FILES[file]];
  const expected = diff(side("old.yaml"), side("new.yaml"), { now: NOW });
  assert.deepEqual(parse(run(t, [...paths, "-oyaml"]).stdout), expected);
  for (const piped of ["old.yaml", "new.yaml", "fleet.yaml"]) {
    const args = paths.map((path) => (path === piped ? "-" : path));
    assert.deepEqual(JSON.parse(run(t, [...args, "-ojson"], { input: FILES[piped] }).stdout), expected);
  }
});

test("a question past the work limit fails, and is not called equivalent", (t) => {
  // Every removal now competes with the one addition.
  const list = (items) => JSON.stringify({ apiVersion: "v1", kind: "List", items }).replaceAll("True", "False");
  const { status, stdout } = run(t, ["a", "b"], { files: { a: list(hard), b: list(hard.slice(1)) } });
  assert.equal(status, 1);
  assert.match(
    stdout,
    /outage:NoSchedule\n\nVerdict: not compared.\nOn all possible clusters: not decided for 1 taint.\n$/,
  );
});

test("one side may be an empty folder", (t) => {
  assert.match(run(t, ["empty", "old.yaml"]).stdout, /now added/);
  assert.match(run(t, ["old.yaml", "empty"]).stdout, /no longer added/);
});

test("errors fail, qualify the verdict, and are reported once for both sides", (t) => {
  const { status, stdout, stderr } = run(t, ["old.yaml", "same.yaml", "-f", "-"], { input: "a: [" });
  assert.equal(status, 1);
  assert.match(stdout, /equivalent.\n.*\nThe input has 1 error, so/);
  assert.equal(stderr.match(/^error/gm).length, 1);
});

test("long lists are shortened unless --all", (t) => {
  const input = documents(...Array.from({ length: 45 }, (_, index) => cluster(`c${index}`, "False")));
  for (const format of ["-otext", "-omarkdown"]) {
    const args = ["empty", "old.yaml", "-f", "-", format];
    assert.match(run(t, args, { input }).stdout, /and 5 more\n.*--all/s);
    assert.match(run(t, [...args, "--all"], { input }).stdout, /c44/);
  }
});

for (const [args, message] of [
  [["old.yaml"], /needs two paths/],
  [["old.yaml", "new.yaml", "fleet.yaml"], /"fleet.yaml" is a third\n.*--fleet/],
  [["-", "-"], /only once/],
  [["-", "new.yaml", "-f", "-"], /only once/],
  [["old.yaml", "missing.yaml"], /cannot read missing.yaml/],
  [["empty", "empty"], /no .yaml, .yml or .json file in empty/],
  [["old.yaml", "new.yaml", "-o", "sarif"], /text, json, yaml, markdown/],
]) {
  test(`a wrong call: kubetaint diff ${args.join(" ")}`, (t) => {
    const { status, stdout, stderr } = run(t, args);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
    assert.match(stderr, message);
  });
}

test("in Markdown, users' text stays in one code span of one cell", (t) => {
  const type = "a|b \\| `c`` <img src=x> @team [d](e)\n# f`";
  const input = `${soundPolicy().replace("Ready", JSON.stringify(type))}---\n${soundPolicy()}  "<b>|@team": 1\n`;
  const { stdout } = run(t, ["empty", "-", "-omarkdown"], { input: input.replace("name: outage", "name: other") });
  const html = marked.parse(stdout);
  const shown = "a|b \\u005c| `c`` &lt;img src=x&gt; @team [d](e)\\u000a# f`";
  assert.ok(html.includes(`<td><code>condition ${shown}=False</code></td>`), html);
  assert.match(html, /<td><code>unknown field `&lt;b&gt;\|@team`.*<\/code><\/td>/);
  assert.doesNotMatch(html.replace(/<code>[^<]*<\/code>/g, ""), /@|img|<a|<b>|<h1|`/);
});

test("a pipe that brought nothing is no deletion", (t) => {
  for (const args of [
    ["-", "empty"],
    ["empty", "-"],
  ]) {
    const { status, stderr } = run(t, args, { input: "\n" });
    assert.deepEqual([status, /standard input is empty/.test(stderr)], [2, true]);
  }
});

test("outages that were too many to compare are an open question", (t) => {
  const all = [...nodes, ...apps(700)].map((object) => JSON.stringify(object)).join("\n");
  const found = run(t, ["all.json", "all.json"], { files: { "all.json": all } });
  assert.equal(found.status, 1);
  assert.match(found.stdout, /too many apps and nodes to compare outages/);
  assert.match(found.stderr, /warning\[limit-exceeded\].*one namespace at a time/s);
});
