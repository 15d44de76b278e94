// A git repository with one of the examples in it, and a shell there.

import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { folderWith, root } from "./command.mjs";
import { installPrograms } from "./programs.mjs";

export const COMMIT_ALL = "git init --quiet --initial-branch main && git add . && git commit --quiet --message First";

export function gitopsRepository(t, example = "gitops") {
  const folder = folderWith(t, { gitconfig: "[user]\nname = test\nemail = test@example.com\n" });
  const cwd = join(folder, "repository");
  cpSync(join(root, "examples", example), cwd, { recursive: true });
  const env = {
    PATH: installPrograms(folder),
    TMPDIR: folder,
    GIT_CONFIG_GLOBAL: join(folder, "gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  return {
    folder,
    cwd,
    /** Both outputs are in `stdout`. */
    shell: (script, variables) =>
      spawnSync("sh", ["-ec", `exec 2>&1\n${script}`], { cwd, env: { ...env, ...variables }, encoding: "utf8" }),
  };
}
