// Real traps in the real engine. Each case has its own process, since it limits or spoils the engine's memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import { root, succeed } from "./consumer.mjs";
import { assertExpected, EVALUATE } from "./sample.mjs";

const START = `
import { evaluate } from "kubetaint";
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memories.push(this.exports.memory);
  }
};
const spoil = () => new Uint8Array(memories.at(-1).buffer).fill(0xff);
const errors = [];
function attempt(call) {
  try {
    call();
  } catch ({ name, code, cause }) {
    errors.push({ name, code, cause: cause?.name });
  }
}`;

// Collecting garbage runs the failed instances' finalizers before the last call.
const END = `
for (let round = 0; round < 3; round++) {
  gc();
  await new Promise((resolve) => setTimeout(resolve));
}
console.log(JSON.stringify({ errors, result: ${EVALUATE}, instances: memories.length }));`;

function run(code, flags = []) {
  const args = ["--expose-gc", ...flags, "--input-type=module"];
  const { result, ...rest } = JSON.parse(succeed(process.execPath, args, { cwd: root, input: START + code + END }));
  assertExpected(result);
  return rest;
}

const TRAP = { name: "KubetaintError", code: "engine-failure", cause: "RuntimeError" };

test("after each trap the next call runs on a new instance", () => {
  const code = `
    for (let round = 0; round < 2; round++) {
      ${EVALUATE};
      spoil();
      attempt(() => ${EVALUATE});
    }`;
  assert.deepEqual(run(code), { errors: [TRAP, TRAP], instances: 3 });
});

test("running out of memory fails one call only", () => {
  const code = `attempt(() => evaluate("# " + "x".repeat(32 * 2 ** 20)));`;
  assert.deepEqual(run(code, ["--wasm-max-mem-pages=256"]), { errors: [TRAP], instances: 2 });
});

test("a stack that overflows inside the engine fails one call only", () => {
  // No input nests deeply enough, so the first instance is given imports that recurse for ever.
  const code = `
    const Sound = WebAssembly.Instance;
    const descend = () => descend() + 1;
    WebAssembly.Instance = function (module, imports) {
      WebAssembly.Instance = Sound;
      for (const group of Object.values(imports)) {
        for (const name in group) if (!name.includes("init_externref")) group[name] = descend;
      }
      return new Sound(module, imports);
    };
    attempt(() => ${EVALUATE});`;
  assert.deepEqual(run(code), { errors: [{ ...TRAP, cause: "RangeError" }], instances: 2 });
});

test("a wrong argument keeps its own error, and the instance", () => {
  const code = `${EVALUATE}; attempt(() => evaluate(1)); attempt(() => evaluate("", { now: "soon" }));`;
  assert.deepEqual(run(code), { errors: [{ name: "TypeError" }, { name: "TypeError" }], instances: 1 });
});
