import assert from "node:assert/strict";
import { test } from "node:test";
import { checkTolerations, evaluate, explain, Fleet, place } from "kubetaint";
import { watchMemories } from "../support/memories.mjs";

const memories = watchMemories();

const fleet = new Fleet();
const cluster = (n) => ({ kind: "Cluster", metadata: { name: `c${n}`, labels: { [`k${n}`]: "v" } } });
const fails = (input) => assert.ok(evaluate(input).diagnostics.some(({ severity }) => severity === "error"));
const finds = (input) => assert.equal(evaluate(input).targets.length, 1);

/** Each call has strings of its own, so that a table which kept them would grow. */
const CALLS = [
  (n) => finds(`kind: Cluster\nmetadata: {name: c${n}}\n`),
  (n) => finds({ file: `${n}.yaml`, text: `kind: !!str Node\nmetadata: {name: n${n}}\n` }),
  (n) => finds(JSON.stringify(cluster(n))),
  (n) => finds(cluster(n)),
  (n) => assert.ok(explain(cluster(n), `c${n}`)),
  (n) => assert.equal(place([cluster(n), { kind: "Pod", metadata: { name: `p${n}` }, spec: {} }]).placements.length, 1),
  (n) => assert.ok(checkTolerations([{ key: `k${n}`, effect: "NoSchedule" }], [])),
  (n) => fleet.delete({ kind: "Cluster", name: fleet.create(cluster(n)).metadata.name }),
  (n) => fails(`a${n}: [`),
  (n) => fails(`kind: ClusterTaintPolicy\nspec: {taint${n}: 1}\n`),
  (n) => fails(new Uint8Array([0x61, 0xff, 0x61 + (n % 26)])),
  (n) => fails({ ...cluster(n), spec: { region: Number.NaN } }),
  (n) => assert.equal(explain(cluster(n), "absent").diagnostics.at(-1).code, "not-found"),
  (n) => assert.throws(() => evaluate(cluster(n), { now: `day ${n}` }), TypeError),
];

test("100,000 calls, bad input among them, leave the wasm's memory flat", () => {
  const run = (from, to) => {
    for (let n = from; n < to; n++) CALLS[n % CALLS.length](n);
  };
  run(100_000, 101_000);
  const settled = memories[0].buffer.byteLength;
  run(200_000, 300_000);
  assert.equal(memories.length, 1, "the engine was replaced");
  assert.equal(memories[0].buffer.byteLength, settled);
});

test("the memory grows in few steps, as each may cost a collection of garbage", () => {
  const sizes = new Set();
  for (let n = 0; n < 3000; n++) {
    fleet.create({ ...cluster(n), spec: { note: "x".repeat(10_000) } });
    sizes.add(memories[0].buffer.byteLength);
  }
  assert.ok(Math.max(...sizes) > 30e6 && sizes.size < 40, `${sizes.size} steps`);
});
