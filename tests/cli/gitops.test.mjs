// Runs the commands of docs/gitops.md. A `text` block is all that the `sh` block before it prints.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { folderWith, kubetaint, manifest, root } from "../support/command.mjs";

const page = readFileSync(join(root, "docs/gitops.md"), "utf8");
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));

const PROGRAMS = {
  "bin/kubetaint": '#!/bin/sh\nexec "$NODE" "$KUBETAINT" "$@"\n',
  "bin/gh": '#!/bin/sh\necho "gh $*"\n',
};

/** A copy of the example, and a shell in it that has only a stand-in for `gh`. */
function workspace(t) {
  const folder = folderWith(t, { ...PROGRAMS, gitconfig: "[user]\nname = test\nemail = test@example.com\n" });
  for (const program of Object.keys(PROGRAMS)) chmodSync(join(folder, program), 0o755);
  const cwd = join(folder, "repository");
  cpSync(join(root, "examples/gitops"), cwd, { recursive: true });
  const env = {
    PATH: join(folder, "bin") + delimiter + process.env.PATH,
    NODE: process.execPath,
    KUBETAINT: join(root, manifest.bin.kubetaint),
    TMPDIR: folder,
    GIT_CONFIG_GLOBAL: join(folder, "gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
    BASE: "main",
    PULL_REQUEST: "1",
  };
  const shell = (script) => spawnSync("sh", ["-ec", `exec 2>&1\n${script}`], { cwd, env, encoding: "utf8" });
  return { shell, read: (path) => readFileSync(join(cwd, path), "utf8") };
}

test("the example passes check, with its kustomization and its scenario", () => {
  const { status, stdout } = kubetaint(["check", "examples/gitops"]);
  assert.deepEqual({ status, stdout }, { status: 0, stdout: "Checked 8 files: no errors or warnings.\n" });
});

test("the example holds no binding, and its scenarios fail when an app loses its spare cluster", (t) => {
  const { shell } = workspace(t);
  assert.equal(shell("! grep -r 'kind: ResourceBinding' . && kubetaint test scenarios").status, 0);
  shell("grep -v 'affinityName: spare' apps/ledger.yaml > edited && mv edited apps/ledger.yaml");
  const { status, stdout } = shell("kubetaint test scenarios");
  assert.equal(status, 1);
  assert.match(stdout, /deployment\/shop\/ledger has another outcome on the loss of dublin/);
  assert.equal(shell("kubetaint what-if --each cluster .").status, 1);
});

test("the walk-through and its workflow do what the page says", (t) => {
  const { shell, read } = workspace(t);
  let printed;
  for (const { language, text } of blocks) {
    if (language === "text") assert.equal(printed, text);
    if (language !== "sh") continue;
    const { status, stdout } = shell(text);
    assert.equal(status, Number(/# exits (\d)\n$/.exec(text)?.[1] ?? 0), `${text}\n${stdout}`);
    printed = stdout;
  }

  const { steps } = parse(blocks.find(({ language }) => language === "yaml").text).jobs.taints;
  const ran = Object.fromEntries(steps.filter(({ run }) => run).map(({ name, run }) => [name, shell(run)]));
  assert.deepEqual([ran.check.status, ran.diff.status, ran.test.status], [0, 0, 1]);
  const uploaded = steps.find((step) => step.with?.sarif_file).with.sarif_file;
  assert.deepEqual(JSON.parse(read(uploaded)).runs[0].results, []);
  assert.match(ran.diff.stdout, /^gh pr comment 1 --body-file comment.md\n$/m);
  assert.match(read("comment.md"), /`deployment\/shop\/web` .* `no longer survives the loss of oslo`/);
  assert.match(ran.test.stdout, /resourcebinding\/shop\/web/);
});
