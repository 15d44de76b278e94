// A user's project: an empty folder with the packed tarball installed, and no Rust on PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A folder that links to just the programs a user has. Rust may share theirs, as it does in /usr/bin. */
function pathWithoutRust(folder) {
  mkdirSync(folder);
  symlinkSync(process.execPath, join(folder, "node"));
  for (const name of ["npm", "npx", "sh"]) {
    const candidates = process.env.PATH.split(delimiter).map((entry) => join(entry, name));
    symlinkSync(candidates.find(existsSync), join(folder, name));
  }
  return folder;
}

export function succeed(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", ...options });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

/** Without the settings that `npm test` and its build export, which are for this project. The user's own registry stays. */
export function userEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|NODE_TEST|NODE_ENV)/.test(name)),
  );
}

export function createConsumer() {
  const base = mkdtempSync(join(tmpdir(), "kubetaint-"));
  const folder = join(base, "project");
  succeed("npm", ["pack", "--ignore-scripts", "--pack-destination", base], { cwd: root });
  const tarball = join(base, readdirSync(base)[0]);
  const env = { ...userEnvironment(), PATH: pathWithoutRust(join(base, "bin")) };
  const run = (program, ...args) => succeed(program, args, { cwd: folder, env });
  function write(name, text) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  mkdirSync(folder);
  write("package.json", "{}");
  run("npm", "install", "--offline", "--no-audit", tarball);
  return {
    folder,
    tarball,
    env,
    installed: join(folder, "node_modules/kubetaint"),
    run,
    write,
    /** Installs packages from the registry. */
    install: (...packages) => run("npm", "install", "--prefer-offline", "--no-audit", "--ignore-scripts", ...packages),
    /** Runs `code` as the file `name`, and parses what it prints. */
    script(name, code, flags = []) {
      write(name, code);
      return JSON.parse(run("node", ...flags, name));
    },
    remove: () => rmSync(base, { recursive: true }),
  };
}
