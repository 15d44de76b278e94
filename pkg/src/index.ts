// The entry for browsers and bundlers.

import { load, type WasmSource } from "./load/start.js";

export * from "./api.js";

/**
 * Loads the engine. Outside Node, await it before any other call. Calling it again costs nothing.
 *
 * @param source `kubetaint.wasm` as a URL, a `Response`, bytes or a `WebAssembly.Module`. By default it is fetched
 * from beside this file.
 */
export function init(source?: WasmSource): Promise<void> {
  return load(() => source ?? defaultUrl());
}

function defaultUrl(): string {
  // Bundlers look for this very expression, copy the file and rewrite the URL.
  const { href } = new URL("./kubetaint.wasm", import.meta.url);
  // Before version 8, Vite's dev server moves this file to its cache and leaves the wasm behind.
  return href.replace(/\/\.vite\/deps\/kubetaint\.wasm.*/, "/kubetaint/pkg/dist/kubetaint.wasm");
}
