// Installs what a fresh clone lacks. Nothing here may import an npm package.

import { existsSync, readFileSync } from "node:fs";
import { findChromium } from "../chromium.mjs";
import { capture, Failure, run, runTool } from "../shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

export function installPackages() {
  const current = Object.entries(readJson("package-lock.json").packages).every(([folder, { version, optional }]) => {
    if (folder === "") return true;
    return existsSync(`${folder}/package.json`) ? readJson(`${folder}/package.json`).version === version : optional;
  });
  // With scripts on, npm would run `prepare`, which is this very build.
  // A global install from git passes its own settings on to this one.
  if (!current) run("npm", ["ci", "--include=dev", "--ignore-scripts", "--global=false", "--prefix=."]);
}

export function installWasmTarget() {
  let libraries;
  try {
    libraries = capture("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]).trim();
  } catch {
    throw new Failure("Building kubetaint needs Rust, and rustc did not run. See https://rustup.rs.");
  }
  if (!existsSync(libraries)) run("rustup", ["target", "add", WASM_TARGET]);
}

export async function installChromium() {
  if (await findChromium()) return;
  // Debian alone: on Ubuntu the package is only a pointer to a snap.
  const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (isDebian && process.getuid?.() === 0) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", "chromium"], { env });
  } else {
    runTool("playwright-core/cli.js", ["install", "--no-shell", "chromium"]);
  }
}
