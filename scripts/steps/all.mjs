// The build's steps in order. Each is skipped when nothing that it reads or writes has changed.

import { withLock } from "../lock.mjs";
import { buildPlayground } from "./playground.mjs";
import { installPackages, installWasmTarget } from "./tools.mjs";
import { buildWasm } from "./wasm.mjs";

/** @param {{ playground: boolean }} what */
export function build({ playground }) {
  return withLock(async () => {
    installPackages();
    installWasmTarget();
    const wasm = await buildWasm();
    // It imports esbuild, which a fresh clone has only now.
    const { buildPackage } = await import("./package.mjs");
    await buildPackage(wasm);
    if (playground) await buildPlayground();
  });
}
