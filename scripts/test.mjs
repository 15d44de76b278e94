// `npm test`: the Rust tests, then every tests/**/*.test.mjs outside tests/browser and tests/slow, which take minutes and
// have commands of their own. With paths as arguments, only the Node tests under them.

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { filesOf } from "./files.mjs";
import { Failure, main, run, runAll } from "./shell.mjs";
import { build } from "./steps/all.mjs";
import { installChromium } from "./steps/tools.mjs";

/** @param {string} path */
function testsAt(path) {
  const found = filesOf(path).filter((file) => file.endsWith(".test.mjs"));
  if (found.length === 0) throw new Failure(`There is no *.test.mjs at ${path}`);
  return found;
}

await main(async () => {
  const paths = process.argv.slice(2);
  const slow = new Set(["browser", "slow"].flatMap((folder) => testsAt(join("tests", folder))));
  const files = paths.length > 0 ? paths.flatMap(testsAt) : testsAt("tests").filter((file) => !slow.has(file));
  await build({ playground: true });
  await installChromium();
  const rust = () =>
    run("cargo", ["test", "--workspace", "--exclude", "xtask", "--no-fail-fast"], { stdio: "inherit" });
  // Node leaves a core idle, so on a machine with two it would run one file at a time.
  const flags = ["--test", "--test-reporter=spec", `--test-concurrency=${availableParallelism()}`];
  const node = () => run(process.execPath, [...flags, ...files], { stdio: "inherit" });
  runAll(paths.length > 0 ? { "Node tests": node } : { "Rust tests": rust, "Node tests": node });
});
