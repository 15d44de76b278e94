// The package's type declarations. They are written as CommonJS, which both kinds of module may import, so that a class
// is one type whichever way it was reached.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { WORK } from "../files.mjs";
import { Failure, runTool } from "../shell.mjs";

const EMITTED = `${WORK}/types`;
/** Without it, a project whose `lib` is older than `Symbol.dispose` would not compile. */
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';
const RELATIVE_IMPORT = /(from |import ?\(?)"(\.\.?\/[^"]+)\.js"/g;

/**
 * @param {[string, import("./package.mjs").Entry][]} entries
 * @returns {Map<string, string>} by path in pkg/dist; only what the entries reach
 */
export function declarations(entries) {
  emit(entries.map(([, { source }]) => source));
  const files = new Map();
  const reached = new Set();
  for (const [name, { source, commonjs }] of entries) {
    const module = source.replace(/\.ts$/, "");
    reached.add(module);
    for (const extension of commonjs ? ["d.ts", "d.cts"] : ["d.ts"]) {
      files.set(`${name}.${extension}`, `export * from "./types/${module}.cjs";\n`);
    }
  }
  for (const module of reached) {
    if (module.startsWith("..")) throw new Failure(`The public types must not mention pkg/src/${module}`);
    const text = readFileSync(`${EMITTED}/${module}.d.ts`, "utf8").replace(RELATIVE_IMPORT, (_, keyword, path) => {
      reached.add(posix.join(posix.dirname(module), path));
      return `${keyword}"${path}.cjs"`;
    });
    files.set(`types/${module}.d.cts`, text.includes("Symbol.dispose") ? DISPOSABLE + text : text);
  }
  return files;
}

/** @param {string[]} sources */
function emit(sources) {
  const project = {
    extends: "../../tsconfig.json",
    compilerOptions: {
      noEmit: false,
      // Checking is `npm run lint`'s job.
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      stripInternal: true,
      rootDir: "../../pkg/src",
      outDir: "types",
    },
    files: sources.map((source) => `../../pkg/src/${source}`),
    include: [],
  };
  rmSync(EMITTED, { recursive: true, force: true });
  writeFileSync(`${WORK}/tsconfig.json`, JSON.stringify(project));
  runTool("typescript/bin/tsc", ["--project", WORK]);
}
