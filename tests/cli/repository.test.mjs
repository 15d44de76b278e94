import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, kubetaint, root } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";
import { cluster, policy, soundPolicy } from "./documents.mjs";

const CASES = join(root, "tests/cases/repository");

function run(args, cwd, input) {
  const { status, stdout, stderr } = kubetaint([...args, "-o", "json"], { cwd, input });
  const { diagnostics, targets } = JSON.parse(stdout);
  return {
    status,
    stderr,
    faults: diagnostics.filter(({ severity }) => severity !== "info").map(({ code, file }) => [code, file]),
    passedOver: diagnostics.filter(({ code }) => code === "files-passed-over").map(({ message }) => message),
    names: targets?.map(({ name }) => name),
  };
}

const clusters = (...paths) =>
  Object.fromEntries(paths.map((path) => [`${path}.yaml`, cluster(path.replaceAll("/", "-"))]));

test("workflows and other JSON are counted in one line, and are no faults", needs("kustomize", "helm"), () => {
  const { status, faults, passedOver } = run(["check", "ordinary-repository"], CASES);
  assert.deepEqual([status, faults, passedOver.length], [0, [], 1]);
  assert.match(passedOver[0], /^passed over 3 files that are no manifests$/);
});

test("a file named outright is held to the rules, even after its folder", () => {
  for (const [path, code] of [
    ["charts/cart/templates/deployment.yaml", "unrendered-template"],
    ["package.json", "unrecognized-input"],
  ]) {
    const { status, faults } = run(["check", ".", path], join(CASES, "ordinary-repository"));
    assert.deepEqual([status, faults], [1, [[code, path]]]);
  }
});

test("pieces of objects in a folder take no part", (t) => {
  const cwd = folderWith(t, {
    ...clusters("a"),
    "values-prod.yaml":
      "kind: DaemonSet\ntolerations: [{operator: Exists}]\nextra:\n- {apiVersion: v1, kind: Secret}\n",
    "status.json": '{"conditions": [{"type": "Ready", "status": "False"}]}',
    "list.json": `[${cluster("b")}]`,
  });
  const { names, faults, passedOver } = run(["eval", "."], cwd);
  assert.deepEqual([names, faults, passedOver], [["a", "b"], [], ["passed over 2 files that are no manifests"]]);
});

for (const [fault, text] of Object.entries({
  "bad indentation": soundPolicy().replace("    effect", "   effect"),
  "an open quote at the top": `"${soundPolicy()}`,
  "JSON that is cut off": cluster("b").slice(0, 50),
  "no apiVersion": soundPolicy().replace(/.*\n/, ""),
  "a slip in UTF-16": Buffer.from(`\ufeff${soundPolicy({ statusValues: "[False]" })}`, "utf16le"),
})) {
  test(`a manifest with ${fault} in a folder is an error`, (t) => {
    const { status, faults } = run(
      ["check", "--fail-on", "error", "."],
      folderWith(t, { ...clusters("a"), "b.yaml": text }),
    );
    assert.deepEqual([status, faults[0][1]], [1, "b.yaml"]);
  });
}

test("a folder with no manifest does not pass", () => {
  const { status, stderr } = kubetaint(["check", "ordinary-repository/ci"], { cwd: CASES });
  assert.deepEqual([status, /no manifest in/.test(stderr)], [2, true]);
});

test(".gitignore counts, above and below the folder, but not for what is named", (t) => {
  const cwd = folderWith(t, {
    ".git/HEAD": "",
    ".gitignore": "build/\n*.gen.yaml\n/top.yaml\n",
    "in/.gitignore": "!kept.gen.yaml\r\nlocal.yaml\r\n",
    ...clusters("top", "local", "build/a", "in/top", "in/local", "in/kept.gen", "in/lost.gen", "in/build/b"),
  });
  assert.deepEqual(run(["eval", "."], cwd).names, ["in-kept.gen", "in-top", "local"]);
  assert.deepEqual(run(["eval", "in"], cwd).names, ["in-kept.gen", "in-top"]);
  assert.deepEqual(run(["eval", "build", "top.yaml"], cwd).names, ["build-a", "top"]);
});

test("--exclude is repeatable, and leaves what is named", (t) => {
  const cwd = folderWith(t, clusters("a", "b", "old/c", "in/old/d", "in/x/e", "in/f"));
  assert.deepEqual(run(["eval", ".", "--exclude", "old", "--exclude", "./in/x/**"], cwd).names, ["a", "b", "in-f"]);
  assert.deepEqual(run(["eval", "in", "a.yaml", "--exclude", "[ade].yaml"], cwd).names, ["in-f", "a"]);
  assert.deepEqual(run(["eval", join(cwd, "in"), "--exclude", "x/*"], root).names, ["in-f", "in-old-d"]);
});

test("objects of one name in two overlays are each checked", () => {
  const { status, faults } = run(["check", "."], join(CASES, "same-name-in-two-overlays"));
  assert.deepEqual([status, faults], [1, [["taint-never-removed", "overlays/prod/outage.yaml"]]]);
});

test("a command with one result does not let one overlay hide another", () => {
  const cwd = join(CASES, "same-name-in-two-overlays");
  const { status, faults } = run(["eval", "."], cwd);
  assert.deepEqual([status, faults.at(-1)[0]], [1, "overlays-mixed"]);
  assert.deepEqual(run(["eval", ".", "--exclude", "staging"], cwd).status, 0);
});

test("overlays that hold copies of one file hide nothing, and fail no command", (t) => {
  const files = ["dev", "prod"].flatMap((name) => [
    [`overlays/${name}/kustomization.yaml`, "resources: [outage.yaml]"],
    [`overlays/${name}/outage.yaml`, soundPolicy()],
  ]);
  const { status, faults } = run(["eval", "."], folderWith(t, Object.fromEntries(files)));
  assert.deepEqual([status, faults.at(-1)[0]], [0, "overlays-mixed"]);
});

const remover = soundPolicy()
  .replace("name: outage", "name: recovery")
  .replace(/ {2}addOn[\s\S]*?(?= {2}taints)/, "");
const BASED = {
  "base/kustomization.yaml": "resources: [outage.yaml]",
  "base/outage.yaml": policy(),
  "prod/kustomization.yaml": "resources: [../base, recovery.yaml]",
  "prod/recovery.yaml": remover,
};

test("an overlay is checked with its bases, and without what another overlay adds", (t) => {
  assert.deepEqual(run(["check", "."], folderWith(t, BASED)).faults, []);
  const cwd = folderWith(t, { ...BASED, "dev/kustomization.yaml": "resources: [../base]" });
  for (const path of [".", "dev"]) {
    assert.deepEqual(run(["check", path], cwd).faults, [["taint-never-removed", "base/outage.yaml"]]);
  }
});

test("overlays that rename their objects are applied together under one kustomization", needs("kustomize"), (t) => {
  const cwd = folderWith(t, {
    "kustomization.yaml": "resources: [a, b]",
    "a/kustomization.yaml": "{namePrefix: a-, resources: [p.yaml]}",
    "a/p.yaml": policy(),
    "b/kustomization.yaml": "{namePrefix: b-, resources: [p.yaml]}",
    "b/p.yaml": soundPolicy().replace("example.com/", "example.org/"),
  });
  assert.deepEqual(run(["check", "."], cwd).faults, [["taint-never-removed", "a/p.yaml"]]);
});

test("kustomizations with nothing in common are checked together", (t) => {
  const cwd = folderWith(t, { ...BASED, "prod/kustomization.yaml": "resources: [recovery.yaml]" });
  assert.deepEqual(run(["check", "."], cwd).faults, []);
});

test("--fix leaves a base outside the folder alone", (t) => {
  const text = policy({ statusValues: "[False]" });
  const cwd = folderWith(t, { ...BASED, "base/outage.yaml": text });
  assert.deepEqual(run(["check", "--fix", "prod"], cwd).faults, [["unquoted-string", "base/outage.yaml"]]);
  assert.equal(readFileSync(join(cwd, "base/outage.yaml"), "utf8"), text);
});

test("a kustomization that is not YAML is named", (t) => {
  const cwd = folderWith(t, { ...clusters("a"), "kustomization.yaml": "resources: [a.yaml" });
  assert.deepEqual(run(["check", "."], cwd).faults, [["not-rendered", "kustomization.yaml"]]);
});

test("an empty file or pipe among other inputs is named, and does not pass", () => {
  const cwd = join(CASES, "empty-input");
  for (const command of [["check"], ["eval"], ["place"], ["what-if", "--each", "zone"]]) {
    const [file, pipe] = ["clusters.yaml", "-"].map((path) => run([...command, path, "policy.yaml"], cwd, ""));
    assert.deepEqual([file.status, pipe.status], [2, 2]);
    assert.match(file.stderr, /error: clusters.yaml is empty/);
    assert.match(pipe.stderr, /error: standard input is empty/);
  }
  assert.equal(kubetaint(["diff", "policy.yaml", "policy.yaml", "-f", "clusters.yaml"], { cwd }).status, 2);
  const { status, faults } = run(["check", "."], cwd);
  assert.deepEqual([status, faults], [1, [["empty-file", "clusters.yaml"]]]);
});
