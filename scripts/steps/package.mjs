// TypeScript to pkg/dist.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { publish, step } from "../files.mjs";
import { Failure } from "../shell.mjs";
import { declarations } from "./declarations.mjs";
import { notices } from "./notices.mjs";

/**
 * Every file that can be imported or run, by its name in pkg/dist. A new entry is a line here and one in the `exports`
 * of package.json. An entry that imports "kubetaint" gets the user's copy, never a second engine.
 * @type {Record<string, Entry>}
 */
const ENTRIES = {
  index: { source: "index.ts", platform: "browser" },
  inline: { source: "inline.ts", platform: "browser" },
  node: { source: "node.ts", platform: "node", commonjs: true },
  server: { source: "server/index.ts", platform: "browser", commonjs: true },
  element: { source: "element/index.ts", platform: "browser", commonjs: true },
  "element-engine": { source: "element/engine.ts", platform: "browser", commonjs: true },
  cli: { source: "cli/main.ts", platform: "node", command: true },
};

/**
 * @typedef {object} Entry
 * @property {string} source under pkg/src
 * @property {"browser" | "node"} platform
 * @property {boolean} [commonjs] built for `require` too. An ES module that re-exported that build would load slower, as
 * Node must first parse it for its exports.
 * @property {boolean} [command] run, not imported
 */

const COMMONJS = { outExtension: { ".js": ".cjs" } };
const MODULE_URL = {
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename);' },
};
const CODES = "src/diagnostic/code.rs";
const FORMATS = /** @type {const} */ (["esm", "cjs"]);

/** @param {string} wasmFile */
export async function buildPackage(wasmFile) {
  const inputs = [wasmFile, CODES, "pkg/src", "pkg/generated", "package.json", "tsconfig.json", "Cargo.lock"];
  await step("package", { inputs, outputs: ["pkg/dist"] }, async () => {
    const wasm = readFileSync(wasmFile);
    /** @type {Map<string, string | Uint8Array>} */
    const files = new Map([["kubetaint.wasm", wasm]]);
    files.set("scenario.schema.json", readFileSync("pkg/src/cli/test/scenario.schema.json"));
    const bundled = [];
    for (const [name, entry] of Object.entries(ENTRIES)) {
      for (const format of entry.commonjs ? FORMATS : FORMATS.slice(0, 1)) {
        const { outputFiles, metafile } = await bundle(name, entry, format, wasm);
        for (const { path, text } of outputFiles) files.set(basename(path), text);
        bundled.push(...Object.keys(metafile.inputs));
      }
      const code = String(files.get(`${name}.js`));
      if (entry.command && !code.startsWith("#!")) files.set(`${name}.js`, `#!/usr/bin/env node\n${code}`);
    }
    const importable = Object.entries(ENTRIES).filter(([, entry]) => !entry.command);
    for (const [name, text] of declarations(importable)) files.set(name, text);
    files.set("THIRD-PARTY-NOTICES.txt", notices(bundled));
    publish("pkg/dist", files);
  });
}

/**
 * @param {string} name
 * @param {Entry} entry
 * @param {"esm" | "cjs"} format
 * @param {Buffer} wasm
 */
function bundle(name, { source, platform, command }, format, wasm) {
  return build({
    absWorkingDir: process.cwd(),
    entryPoints: { [name]: `pkg/src/${source}` },
    outdir: "pkg/dist",
    format,
    ...(format === "cjs" && COMMONJS),
    ...(format === "cjs" && platform === "node" && MODULE_URL),
    platform,
    target: "es2022",
    bundle: true,
    external: ["kubetaint"],
    // Its build for Node is CommonJS, from which nothing unused can be dropped.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    // What the command imports on demand is not parsed at its start.
    splitting: command ?? false,
    chunkNames: `${name}-[name]-[hash]`,
    minifySyntax: true,
    plugins: [embed(wasm)],
    metafile: true,
    write: false,
  }).catch(() => {
    throw new Failure(`pkg/src/${source} did not build`);
  });
}

/**
 * @param {Buffer} wasm
 * @returns {import("esbuild").Plugin}
 */
function embed(wasm) {
  return {
    name: "embed",
    setup(bundler) {
      bundler.onResolve({ filter: /^embedded:wasm$/ }, () => ({ path: "wasm", namespace: "embedded" }));
      bundler.onLoad({ filter: /^wasm$/, namespace: "embedded" }, () => ({ contents: wasm, loader: "base64" }));
      bundler.onResolve({ filter: /^embedded:codes$/ }, () => ({ path: "codes", namespace: "embedded" }));
      bundler.onLoad({ filter: /^codes$/, namespace: "embedded" }, () => ({ contents: meanings(), loader: "json" }));
    },
  };
}

/** The comment of each diagnostic code, as plain text in JSON. */
function meanings() {
  const codes = readFileSync(CODES, "utf8").matchAll(/((?:^ {4}\/\/\/ .*\n)+) {4}\w+ = "([a-z-]+)",/gm);
  const plain = (comment = "") =>
    comment
      .replace(/\s+\/\/\/ /g, " ")
      .replace(/\[(.*?)\]\(.*?\)/g, "$1")
      .trim();
  return JSON.stringify(Object.fromEntries(Array.from(codes, ([, comment, code]) => [code, plain(comment)])));
}
