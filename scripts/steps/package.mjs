// TypeScript to pkg/dist.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import { publish, step } from "../files.mjs";
import { Failure } from "../shell.mjs";
import { declarations } from "./declarations.mjs";
import { notices } from "./notices.mjs";

/**
 * Every file that can be imported, by its name in pkg/dist. A new entry is a line here and one in the `exports`
 * of package.json. An entry that imports "kubetaint" gets the user's copy, never a second engine.
 * @type {Record<string, Entry>}
 */
const ENTRIES = {
  index: { source: "index.ts", platform: "browser" },
  inline: { source: "inline.ts", platform: "browser" },
  node: { source: "node.ts", platform: "node", commonjs: true },
  server: { source: "server/index.ts", platform: "browser", commonjs: true },
  wording: { source: "wording/index.ts", platform: "browser", commonjs: true },
  element: { source: "element/index.ts", platform: "browser", commonjs: true },
  "element-react": { source: "element/react.ts", platform: "browser", commonjs: true },
  "element-engine": { source: "element/engine.ts", platform: "browser", commonjs: true },
};

/** The programs in the `bin` of package.json, which share their code. */
const COMMANDS = {
  cli: "pkg/src/cli/bin/kubetaint.ts",
  "cli-kubectl": "pkg/src/cli/bin/kubectl-kubetaint.ts",
  "cli-kubectl-complete": "pkg/src/cli/bin/kubectl-complete.ts",
};

/** An entry that is made of the commands' code, which its ES module shares with them. @type {Entry} */
const FILES = { source: "cli/files.ts", platform: "node", commonjs: true };

/**
 * @typedef {object} Entry
 * @property {string} source under pkg/src
 * @property {"browser" | "node"} platform
 * @property {boolean} [commonjs] built for `require` too. An ES module that re-exported that build would load slower, as
 * Node must first parse it for its exports.
 */

const COMMONJS = /** @type {const} */ ({ format: "cjs", outExtension: { ".js": ".cjs" } });
/** Jest's jsdom hides some of Node's globals, so they are taken from its modules. */
const NODE_PRELUDE = `"use strict";
const moduleUrl = require("node:url").pathToFileURL(__filename);
const { TextDecoder, TextEncoder } = require("node:util");
const structuredClone = require("node:vm").runInThisContext("structuredClone");`;
const NODE_COMMONJS = { define: { "import.meta.url": "moduleUrl" }, banner: { js: NODE_PRELUDE } };
/** commander is CommonJS and requires Node's modules, which an ES module can do only with a `require` of its own. */
const WITH_REQUIRE = {
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
};
const SCENARIO_SCHEMA = "pkg/src/cli/test/scenario.schema.json";
const CODES = "src/diagnostic/code.rs";

/** @param {string} wasmFile */
export async function buildPackage(wasmFile) {
  const inputs = [wasmFile, CODES, "pkg/src", "pkg/generated", "package.json", "tsconfig.json", "Cargo.lock"];
  await step("package", { inputs, outputs: ["pkg/dist"] }, async () => {
    const wasm = readFileSync(wasmFile);
    /** @type {Map<string, string | Uint8Array>} */
    const files = new Map([["kubetaint.wasm", wasm]]);
    files.set("scenario.schema.json", readFileSync(SCENARIO_SCHEMA));
    /** @type {string[]} */
    const bundled = [];
    /** @param {import("esbuild").BuildOptions} options */
    const add = async (options) => {
      const { outputFiles, metafile } = await bundle(options, wasm);
      for (const { path, text } of outputFiles) files.set(basename(path), text);
      bundled.push(...Object.keys(metafile.inputs));
    };
    for (const [name, { source, platform, commonjs }] of Object.entries(ENTRIES)) {
      const entry = { entryPoints: { [name]: `pkg/src/${source}` }, platform };
      await add(entry);
      if (commonjs) await add({ ...entry, ...COMMONJS, ...(platform === "node" && NODE_COMMONJS) });
    }
    // What a command imports on demand is not parsed at its start.
    await add({
      entryPoints: { ...COMMANDS, files: `pkg/src/${FILES.source}` },
      platform: "node",
      splitting: true,
      chunkNames: "cli-[name]-[hash]",
      ...WITH_REQUIRE,
    });
    await add({ entryPoints: { files: `pkg/src/${FILES.source}` }, platform: "node", ...COMMONJS, ...NODE_COMMONJS });
    for (const name of Object.keys(COMMANDS))
      files.set(`${name}.js`, `#!/usr/bin/env node\n${files.get(`${name}.js`)}`);
    for (const [name, text] of declarations(Object.entries({ ...ENTRIES, files: FILES }))) files.set(name, text);
    files.set("THIRD-PARTY-NOTICES.txt", notices(bundled));
    publish("pkg/dist", files);
  });
}

/**
 * @param {import("esbuild").BuildOptions} options
 * @param {Buffer} wasm
 */
function bundle(options, wasm) {
  return build({
    absWorkingDir: process.cwd(),
    outdir: "pkg/dist",
    format: "esm",
    ...options,
    target: "es2022",
    bundle: true,
    external: ["kubetaint"],
    // Its build for Node is CommonJS, from which nothing unused can be dropped.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    minifySyntax: true,
    plugins: [embed(wasm)],
    metafile: true,
    write: false,
  }).catch(() => {
    throw new Failure(`${Object.values(options.entryPoints ?? {}).join(", ")} did not build`);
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
      bundler.onResolve({ filter: /^embedded:scenario-validator$/ }, () => ({
        path: "validator",
        namespace: "embedded",
      }));
      bundler.onLoad({ filter: /^validator$/, namespace: "embedded" }, () => ({
        contents: scenarioValidator(),
        resolveDir: ".",
      }));
    },
  };
}

/** A module that checks a scenario. Its errors carry the rule and the value, from which the command words them. */
function scenarioValidator() {
  const ajv = new Ajv({ allErrors: true, verbose: true, allowUnionTypes: true, code: { source: true, esm: true } });
  return standaloneCode(ajv, ajv.compile(JSON.parse(readFileSync(SCENARIO_SCHEMA, "utf8"))));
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
