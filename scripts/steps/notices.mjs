// The licences of the crates and npm packages that are compiled into pkg/dist.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { capture } from "../shell.mjs";
import { WASM_TARGET } from "./tools.mjs";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Dependency */

/** @param {string[]} bundled the paths of the files that went into the bundles */
export function notices(bundled) {
  return [...crates(), ...packages(bundled)].map(notice).join(`\n${"-".repeat(80)}\n`);
}

/** @param {Dependency} dependency */
function notice({ name, version, license, folder }) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)[\w.-]*$/i.test(file));
  // Where there is a choice, the MIT text is the short one.
  const file = files.find((candidate) => /mit/i.test(candidate)) ?? files.sort()[0];
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
}

/** @returns {Dependency[]} */
function crates() {
  const features = ["--features", "wasm"];
  const tree = ["tree", ...features, "--target", WASM_TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const lines = capture("cargo", tree).split("\n");
  const linked = new Set(lines.map((line) => line.split(" ", 2).join(" ")));
  const metadata = capture("cargo", ["metadata", "--format-version=1", ...features, "--filter-platform", WASM_TARGET]);
  /** @type {(Dependency & { source: string | null, manifest_path: string })[]} */
  const all = JSON.parse(metadata).packages;
  return all
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/**
 * @param {string[]} bundled
 * @returns {Dependency[]}
 */
function packages(bundled) {
  const folders = new Set(bundled.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders]
    .sort()
    .map((folder) => ({ ...JSON.parse(readFileSync(`${folder}/package.json`, "utf8")), folder }));
}
