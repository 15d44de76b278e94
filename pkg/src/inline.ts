// The entry that carries the wasm within it: one file, for any bundler or none.

import base64 from "embedded:wasm";
import { load, loadOnFirstUse, type WasmSource } from "./load/start.js";

export * from "./api.js";

if (globalThis.process?.versions?.node) loadOnFirstUse(decode);

/**
 * Loads the engine. Outside Node, await it before any other call. Calling it again costs nothing.
 *
 * @param source `kubetaint.wasm` as a URL, a `Response`, bytes or a `WebAssembly.Module`. By default the embedded copy
 * is used, and nothing is fetched.
 */
export function init(source?: WasmSource): Promise<void> {
  return load(() => source ?? decode());
}

function decode(): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
