// `npm run lint`: formatting, lints and types, of Rust and TypeScript.

import { withLock } from "./lock.mjs";
import { main, run, runAll, runTool } from "./shell.mjs";
import { installPackages, installWasmTarget, WASM_TARGET } from "./steps/tools.mjs";
import { buildBindings } from "./steps/wasm.mjs";

/** @param {string[]} args */
const clippy = (...args) => run("cargo", ["clippy", ...args, "--", "--deny", "warnings"]);

await main(async () => {
  await withLock(async () => {
    installPackages();
    installWasmTarget();
    // The source is checked against the binding's types. It needs nothing from pkg/dist.
    await buildBindings();
  });
  runAll({
    rustfmt: () => run("cargo", ["fmt", "--all", "--check"]),
    clippy: () => clippy("--workspace", "--all-targets"),
    "clippy on the binding": () => clippy("--lib", "--features", "wasm", "--target", WASM_TARGET),
    rustdoc: () =>
      run("cargo", ["doc", "--no-deps", "--workspace", "--exclude", "xtask"], {
        env: { ...process.env, RUSTDOCFLAGS: "--deny warnings" },
      }),
    Biome: () => runTool("@biomejs/biome/bin/biome", ["check", "--error-on-warnings"]),
    tsc: () => runTool("typescript/bin/tsc", []),
    "tsc on the examples": () => runTool("typescript/bin/tsc", ["--project", "examples"]),
  });
});
