// Installs from a git URL, which builds the last commit from nothing, as npm and pre-commit each do it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, succeed, userEnvironment } from "../package/consumer.mjs";
import { folderWith } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";
import { COMMIT_ALL, gitopsRepository } from "../support/repository.mjs";

/** The size of the wasm does not matter here. */
const env = { ...userEnvironment(), KUBETAINT_FAST: "1" };

test("a git URL installs, and runs what-if", (t) => {
  const cwd = folderWith(t, { "package.json": "{}" });
  succeed("npm", ["install", "--no-audit", `git+${pathToFileURL(root)}`], { cwd, env });
  const question = ["what-if", "--down", "oslo", "--fail-on", "down", join(root, "examples/gitops")];
  assert.match(succeed("npx", ["--no", "kubetaint", ...question], { cwd, env }), /3 apps: 1 interrupted, 1 reduced/);
});

test("with npm's scripts off, the hook passes sound manifests and stops a fault", needs("pre-commit"), (t) => {
  const { folder, cwd, shell } = gitopsRepository(t);
  const [, shown] = /```yaml\n(repos:.*?)```/s.exec(readFileSync(join(root, "docs/ci.md"), "utf8"));
  const commit = succeed("git", ["rev-parse", "HEAD"], { cwd: root }).trim();
  const config = shown.replace(/https:\S+/, root).replace("COMMIT", commit);
  writeFileSync(join(cwd, ".pre-commit-config.yaml"), config);
  shell(COMMIT_ALL);
  const settings = { ...env, PRE_COMMIT_HOME: join(folder, "pre-commit"), npm_config_ignore_scripts: "true" };
  const hook = () => shell("pre-commit run --all-files", settings);
  const sound = hook();
  assert.match(sound.stdout, /kubetaint check\.+Passed/);
  writeFileSync(join(cwd, "apps/odd.yaml"), "{kind: ClusterTaintPolicy, metadata: {name: odd}, spec: {}}\n");
  const faulty = hook();
  assert.equal(faulty.status, 1);
  assert.match(faulty.stdout, /apps\/odd.yaml:1/);
  assert.doesNotMatch(faulty.stdout, /building the/);
});
