import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { folderWith, kubetaint } from "../support/command.mjs";
import { installPrograms, needs } from "../support/programs.mjs";

for (const [line, words, withFiles] of [
  ["e", ["eval", "explain"]],
  ["help wh", ["what-if"]],
  ["what-if --fai", ["--fail-on", "--failover"]],
  ["what-if --no-e", ["--no-evict-on-no-execute"]],
  ["what-if --each z", ["zone"]],
  ["-o json what-if --fail-on=r", ["--fail-on=reduced"]],
  ["check -o ", ["text", "json", "yaml", "markdown", "sarif", "github"]],
  ["completion ", ["bash", "zsh", "fish"]],
  ["what-if --down ", []],
  ["eval -f ", [], true],
  ["eval --all-namespaces pol", [], true],
  ["nonsense ", []],
]) {
  test(`"${line}" is completed`, () => {
    const { status, stdout } = kubetaint(["__complete", ...line.split(" ")]);
    const offered = stdout
      .trimEnd()
      .split("\n")
      .map((offer) => offer.split("\t")[0]);
    assert.deepEqual([status, offered], [0, [...words, withFiles ? ":0" : ":4"]]);
  });
}

/** Each script prints what its shell makes of a tab after `$TYPED`. */
const SHELLS = {
  bash: `source <(kubetaint completion bash)
    COMP_LINE=$TYPED COMP_POINT=\${#TYPED}; _kubetaint; echo "\${COMPREPLY[@]}"`,
  fish: 'kubetaint completion fish | source; complete -C "$TYPED"',
  zsh: `zmodload zsh/zpty; zpty shell zsh -fi
    zpty -w shell 'autoload compinit; compinit -uD; source <(kubetaint completion zsh); echo re""ady'
    zpty -r shell seen '*ready*'; zpty -w shell "$TYPED"$'\\t\\C-a''echo en""d: '
    zpty -r shell seen '*end: *'$'\\n'; zpty -d; print -r -- \${seen##*end: }`,
};

for (const [shell, script] of Object.entries(SHELLS)) {
  test(`${shell} completes a command, a flag and a value`, needs(shell), (t) => {
    const cwd = folderWith(t, { "policies.yaml": "" });
    const env = { PATH: installPrograms(cwd), HOME: cwd, TERM: "xterm" };
    const tab = (typed) =>
      spawnSync(shell, ["-c", script], { cwd, env: { ...env, TYPED: typed }, encoding: "utf8", timeout: 60_000 })
        .stdout;
    assert.match(tab("kubetaint wha"), /what-if/);
    assert.match(tab("kubetaint what-if --cord"), /--cordon/);
    assert.match(tab("kubetaint what-if --each=zo"), /zone/);
    // Bash itself adds the files, and only at a real prompt.
    if (shell !== "bash") assert.match(tab("kubetaint eval pol"), /policies\.yaml/);
  });
}

test("another shell is refused", () => {
  const { status, stderr } = kubetaint(["completion", "csh"]);
  assert.equal(status, 2);
  assert.match(stderr, /bash, zsh, fish/);
});
