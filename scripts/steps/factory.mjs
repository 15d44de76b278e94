// wasm-bindgen's glue keeps its instance in module variables, so it could never be replaced after a trap. Wrapped in a
// function, each instance has its own variables, classes and finalizers.

import { Failure } from "../shell.mjs";

const EXPORT = /^export (?=(?:class|function|const) (\w+))/gm;

/** Where the glue's own loaders begin. pkg/src/load takes their place. */
const LOADERS = "async function __wbg_load(";

const TYPES = `import type * as glue from "./glue.js";

export type Bindings = Omit<typeof glue, "default" | "initSync"> & { memory: WebAssembly.Memory };

/** Binds a new instance, which \`link\` makes from the imports. */
export function bind(link: (imports: WebAssembly.Imports) => WebAssembly.Exports): Bindings;
`;

/** @param {string} glue the output for wasm-bindgen's "web" target */
export function asFactory(glue) {
  for (const mark of [LOADERS, "function __wbg_get_imports()", "function __wbg_finalize_init(instance"]) {
    if (!glue.includes(mark)) throw new Failure(`wasm-bindgen's glue has changed: it lacks "${mark}"`);
  }
  const body = glue.slice(0, glue.indexOf(LOADERS));
  const names = [...body.matchAll(EXPORT)].map((match) => match[1]);
  const code = `export function bind(link) {
${body.replace(EXPORT, "")}
__wbg_finalize_init({ exports: link(__wbg_get_imports()) });
return { ${[...names, "memory: wasm.memory"].join(", ")} };
}
`;
  return { code, types: TYPES };
}
