// The entry for Node, as an ES module and as CommonJS.

import { readFileSync } from "node:fs";
import { failure, reasonOf } from "./load/failure.js";
import { load, loadOnFirstUse, type WasmSource } from "./load/start.js";

export * from "./api.js";

loadOnFirstUse(() => read());

/**
 * Loads the engine ahead of its first use. Node does not need this: it is here so that one program runs everywhere.
 *
 * @param source `kubetaint.wasm` as a path, a URL, a `Response`, bytes or a `WebAssembly.Module`. By default it is
 * read from beside this file.
 */
export function init(source?: WasmSource): Promise<void> {
  return load(() => {
    if (source === undefined || source === null) return read();
    if (typeof source !== "string" && !(source instanceof URL)) return source;
    const place = String(source);
    if (/^(https?|data|blob):/i.test(place)) return source;
    return read(/^file:/i.test(place) ? new URL(place) : place);
  });
}

function read(file?: string | URL): Uint8Array {
  try {
    return readFileSync(file ?? new URL("kubetaint.wasm", import.meta.url));
  } catch (cause) {
    const advice = 'In a bundle, leave "kubetaint" external or import "kubetaint/inline".';
    throw failure("load-failure", `kubetaint could not read its wasm (${reasonOf(cause)}). ${advice}`, cause);
  }
}
