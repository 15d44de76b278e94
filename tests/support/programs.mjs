// Programs that a fresh machine may lack. `.ci/run` installs them all, and there a missing one fails its test.

import assert from "node:assert/strict";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findOnPath } from "../../scripts/chromium.mjs";
import { manifest, root } from "./command.mjs";

/** The options of a test that runs these programs. */
export function needs(...names) {
  const absent = names.filter((name) => !findOnPath([name]));
  const message = `${absent.join(" and ")} is not on PATH, so this was NOT tested; .ci/run installs it`;
  assert.ok(absent.length === 0 || !process.env.KUBETAINT_REQUIRE_PROGRAMS, message);
  return { skip: absent.length > 0 && message };
}

/** Puts the package's commands, and any further shell scripts, into `folder/bin`. Gives a PATH that starts there. */
export function installPrograms(folder, scripts = {}) {
  const bin = join(folder, "bin");
  mkdirSync(bin, { recursive: true });
  const own = Object.entries(manifest.bin).map(([name, path]) => [
    name,
    `exec "${process.execPath}" "${join(root, path)}" "$@"`,
  ]);
  for (const [name, script] of [...own, ...Object.entries(scripts)]) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`);
    chmodSync(join(bin, name), 0o755);
  }
  return bin + delimiter + process.env.PATH;
}
