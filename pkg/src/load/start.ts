// What every entry's `init` does.

import { compile, compileNow } from "./compile.js";
import { provideModule, withEngine } from "./instance.js";

/** A URL (string or `URL`), a `Response`, bytes or a `WebAssembly.Module`, or a promise of one of these. */
// These are not named in the type because a project without the DOM's declarations could then not compile it.
export type WasmSource = string | object;

let module: WebAssembly.Module | undefined;
let loading: Promise<void> | undefined;
let fallback: (() => WebAssembly.Module) | undefined;

/** Makes calls work with no `init`: the first one compiles what `read` gives. */
export function loadOnFirstUse(read: () => Uint8Array): void {
  fallback = () => (module ??= compileNow(read() as BufferSource));
  provideModule(fallback);
}

/** Loads once, however often it is called. After a failure it can be called again. */
export function load(source: () => WasmSource): Promise<void> {
  loading ??= compileAndStart(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function compileAndStart(source: () => WasmSource): Promise<void> {
  if (module) return;
  const compiled = await compile(await source());
  provideModule(() => compiled);
  try {
    withEngine(() => {});
  } catch (error) {
    provideModule(fallback);
    throw error;
  }
}
