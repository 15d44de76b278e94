// `npm test`: the Rust tests, then every tests/**/*.test.mjs. With paths as arguments, only the Node tests under them.

import { filesOf } from "./files.mjs";
import { Failure, main, run, runAll } from "./shell.mjs";
import { build } from "./steps/all.mjs";
import { installChromium } from "./steps/tools.mjs";

await main(async () => {
  const paths = process.argv.slice(2);
  const files = (paths.length > 0 ? paths : ["tests"]).flatMap((path) => {
    const found = filesOf(path).filter((file) => file.endsWith(".test.mjs"));
    if (found.length === 0) throw new Failure(`There is no *.test.mjs at ${path}`);
    return found;
  });
  await build({ playground: true });
  await installChromium();
  const rust = () =>
    run("cargo", ["test", "--workspace", "--exclude", "xtask", "--no-fail-fast"], { stdio: "inherit" });
  const node = () => run(process.execPath, ["--test", "--test-reporter=spec", ...files], { stdio: "inherit" });
  runAll(paths.length > 0 ? { "Node tests": node } : { "Rust tests": rust, "Node and browser tests": node });
});
