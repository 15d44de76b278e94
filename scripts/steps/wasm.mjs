// Rust to wasm: cargo, then wasm-bindgen, then wasm-opt.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { publish, step, WORK } from "../files.mjs";
import { capture, Failure, root, run, runTool } from "../shell.mjs";
import { asFactory } from "./factory.mjs";
import { WASM_TARGET } from "./tools.mjs";

const GLUE = `${WORK}/glue`;
const BOUND = `${GLUE}/glue_bg.wasm`;
const OPTIMIZED = `${WORK}/optimized.wasm`;

/** Writes pkg/generated. */
export async function buildBindings() {
  const compiled = compile();
  await step("bindings", { inputs: [compiled, "xtask"], outputs: [GLUE, "pkg/generated"] }, () => {
    // Its own folder, so that it does not wait for a running `cargo test`.
    run("cargo", ["run", "--package", "xtask", "--target-dir", "target/xtask", "--", compiled, GLUE]);
    const { code, types } = asFactory(readFileSync(`${GLUE}/glue.js`, "utf8"));
    const files = { "bindings.js": code, "bindings.d.ts": types, "glue.d.ts": readFileSync(`${GLUE}/glue.d.ts`) };
    publish("pkg/generated", new Map(Object.entries(files)));
  });
}

/** Writes pkg/generated, and gives the path of the wasm file that goes with it. */
export async function buildWasm() {
  await buildBindings();
  if (process.env.KUBETAINT_FAST === "1") return BOUND;
  await step("optimized wasm", { inputs: [BOUND], outputs: [OPTIMIZED] }, () => {
    const strip = ["--strip-debug", "--strip-producers", "--strip-target-features"];
    // Engines compile a function when it is first called, so rare ones that stay apart cost the first call nothing.
    const apart = ["--one-caller-inline-max-function-size", "40"];
    // Functions of like names have like code, which gzips better side by side.
    runTool("binaryen/bin/wasm-opt", [
      BOUND,
      "-Oz",
      "--reorder-functions-by-name",
      ...apart,
      ...strip,
      "-o",
      OPTIMIZED,
    ]);
  });
  return OPTIMIZED;
}

function compile() {
  // Panic messages hold source paths, which would tell where the package was built.
  const places = {
    kubetaint: resolve(root),
    cargo: process.env.CARGO_HOME ?? join(homedir(), ".cargo"),
    rust: capture("rustc", ["--print", "sysroot"]).trim(),
  };
  const remaps = Object.entries(places).map(([name, path]) => `--remap-path-prefix=${path}=${name}`);
  // Either variable would replace the flags of .cargo/config.toml, where `--config` adds to them.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
  const args = [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--features", "wasm", "--target", WASM_TARGET, "--profile", "wasm"],
    ...["--message-format", "json-render-diagnostics"],
    ...["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify(remaps)}`],
  ];
  const messages = capture("cargo", args, { env }).trim().split("\n");
  /** @type {string[]} */
  const artifacts = messages.flatMap((line) => JSON.parse(line).filenames ?? []);
  const module = artifacts.findLast((file) => file.endsWith(".wasm"));
  if (!module) throw new Failure("cargo made no wasm file");
  return module;
}
