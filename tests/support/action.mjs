// Plays the shell steps of action.yml on a local repository, as a runner would.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse, stringify } from "yaml";
import { root } from "./command.mjs";
import { gitopsRepository } from "./repository.mjs";

export const source = readFileSync(join(root, "action.yml"), "utf8");
export const action = parse(source);

/** Its replicas are kept in different zones. */
export function deployment(name, replicas, image = "app:1") {
  const [labels, topologyKey] = [{ app: name }, "topology.kubernetes.io/zone"];
  const spread = {
    maxSkew: 1,
    topologyKey,
    whenUnsatisfiable: "DoNotSchedule",
    labelSelector: { matchLabels: labels },
  };
  const template = {
    metadata: { labels },
    spec: { containers: [{ name, image }], topologySpreadConstraints: [spread] },
  };
  const spec = { replicas, selector: { matchLabels: labels }, template };
  return stringify(
    { apiVersion: "apps/v1", kind: "Deployment", metadata: { name }, spec },
    { aliasDuplicateObjects: false },
  );
}

/** A repository whose first commit has `files`, or else the GitOps example. */
export function repository(t, files) {
  const { folder, cwd, shell: run } = gitopsRepository(t);
  function shell(script) {
    const { status, stdout } = run(script);
    assert.equal(status, 0, stdout);
    return stdout.trimEnd();
  }
  function write(path, text) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  function commit(changed = {}) {
    for (const [path, text] of Object.entries(changed)) write(path, text);
    return shell("git add . && git commit --quiet --message Change && git rev-parse HEAD");
  }
  // Local folders stand in for the servers of submodules.
  shell("git config --global protocol.file.allow always && git init --quiet --initial-branch main");
  if (files) shell("rm -r ./*");
  const first = commit(files);

  /** By default, the event is a push of all that came after the first commit. */
  function play(given = {}, { workspace = cwd, name = "push", event = { before: first }, sha, ref } = {}) {
    const [summary, output] = [join(folder, "summary.md"), join(folder, "output")];
    for (const file of [summary, output]) writeFileSync(file, "");
    const defaults = Object.entries(action.inputs).map(([input, { default: value }]) => [input, value]);
    const contexts = {
      inputs: { ...Object.fromEntries(defaults), ...given },
      github: { event: { repository: { default_branch: "main" }, ...event } },
    };
    const evaluate = (expression) =>
      /^\$\{\{ (\S+) \}\}$/
        .exec(expression)[1]
        .split(".")
        .reduce((value, key) => value?.[key], contexts) ?? "";
    const runner = {
      GITHUB_ACTION_PATH: root,
      GITHUB_WORKSPACE: workspace,
      GITHUB_STEP_SUMMARY: summary,
      GITHUB_OUTPUT: output,
      GITHUB_EVENT_NAME: name,
      GITHUB_SHA: sha ?? shell("git rev-parse HEAD"),
      GITHUB_REF: ref ?? "refs/heads/main",
      RUNNER_TEMP: folder,
    };
    const results = action.runs.steps
      .filter((step) => step.run)
      .map((step) => {
        const variables = Object.entries(step.env ?? {}).map(([variable, value]) => [variable, evaluate(value)]);
        return run(`cd "$GITHUB_WORKSPACE"\n${step.run}`, { ...runner, ...Object.fromEntries(variables) });
      });
    assert.deepEqual(
      results.slice(0, -1).map(({ status }) => status),
      [0, 0],
    );
    const { status, stdout } = results.at(-1);
    return { status, log: stdout, summary: readFileSync(summary, "utf8"), output: readFileSync(output, "utf8") };
  }
  return { folder, cwd, first, shell, write, commit, play };
}

/** The lines that a runner obeys. It also finds the older form, `##[`, in the middle of a line. */
export function commandsIn(log) {
  const live = log.replace(/^::stop-commands::(.+)\n[\s\S]*?^::\1::$/gm, "");
  return live.split(/\r\n|\r|\n/).filter((line) => /^\s*::|##\[/.test(line));
}
