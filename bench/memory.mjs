// The wasm's memory after one call on a new instance. It never shrinks, so that is its peak.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { watchMemories } from "../tests/support/memories.mjs";
import { rows } from "./inputs.mjs";
import { ratio, size } from "./table.mjs";

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Input", "Size", "Peak wasm memory", "Over the input"];
  const module = new WebAssembly.Module(readFileSync("pkg/dist/kubetaint.wasm"));
  const memories = watchMemories();
  for (const [index, { name, form, text }] of rows.entries()) {
    if (!wanted(name) || name.startsWith("Small")) continue;
    // Each URL is a copy of the package, with an engine of its own.
    /** @type {typeof import("kubetaint")} */
    const { evaluate, init } = await import(`../pkg/dist/index.js?${index}`);
    await init(module);
    const input = text();
    assert.ok(evaluate(form === "objects" ? JSON.parse(input) : input).targets.length > 0);
    const [bytes, peak] = [Buffer.byteLength(input), memories.pop()?.buffer.byteLength];
    assert.ok(peak);
    yield [name, size(bytes), size(peak), ratio(peak / bytes)];
  }
}
