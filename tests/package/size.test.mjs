import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

// This keeps the wasm from growing unnoticed.
const CEILING = 1_085_000;
const SHIPPED = new URL("../../pkg/dist/kubetaint.wasm", import.meta.url);
const OPTIMIZED = new URL("../../target/package/optimized.wasm", import.meta.url);

// .ci/run unsets the variable.
const skip = process.env.KUBETAINT_FAST === "1" && "NOT CHECKED: KUBETAINT_FAST=1 leaves out wasm-opt";

test(`the optimized wasm is at most ${CEILING} bytes gzipped`, { skip }, (t) => {
  const wasm = readFileSync(SHIPPED);
  assert.ok(
    existsSync(OPTIMIZED) && wasm.equals(readFileSync(OPTIMIZED)),
    "pkg/dist does not hold wasm-opt's output. Run `npm run build` without KUBETAINT_FAST.",
  );
  const { length } = gzipSync(wasm, { level: 9 });
  t.diagnostic(`${length} bytes gzipped`);
  assert.ok(length <= CEILING, `${length} bytes gzipped is ${length - CEILING} over the ceiling`);
});
