// What the first answer costs: the download, and the time from import to a small result in a fresh process.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { generate } from "./generate.mjs";
import { toYaml } from "./kubectl-yaml.mjs";
import { median } from "./race.mjs";
import { duration, ratio, size } from "./table.mjs";

const ROUNDS = 15;
const FIRST = "Load and first small result";
const DOWNLOAD = "Download, gzipped: the wasm, or js-yaml minified";

const OURS = `
  const { evaluate } = await import("kubetaint");
  const taints = evaluate(text).targets.map((target) => target.taints);`;
const PEER = `
  const [{ loadAll }, { evaluateObjects }] = await Promise.all([import("js-yaml"), import("./bench/baseline.mjs")]);
  const taints = [...evaluateObjects(loadAll(text)).values()];`;

/** @type {(program: string, text: string) => { milliseconds: number, keys: string[][] }} */
function inFreshProcess(program, text) {
  const code = `
    const text = ${JSON.stringify(text)};
    const start = performance.now();
    ${program}
    const milliseconds = performance.now() - start;
    console.log(JSON.stringify({ milliseconds, keys: taints.map((list) => list.map(({ key }) => key).sort()) }));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", code], { encoding: "utf8" }));
}

/** @param {string} path */
const gzipped = (path) => gzipSync(readFileSync(path), { level: 9 }).length;

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Cost", "kubetaint", "Peer", "Ours over the peer's"];
  if (wanted(FIRST)) {
    const text = toYaml(generate(3, 2));
    const rounds = Array.from({ length: ROUNDS }, () => {
      const [ours, peer] = [inFreshProcess(OURS, text), inFreshProcess(PEER, text)];
      assert.deepEqual(ours.keys, peer.keys);
      return { ours: ours.milliseconds, peer: peer.milliseconds };
    });
    const [ours, peer] = [median(rounds.map((round) => round.ours)), median(rounds.map((round) => round.peer))];
    yield [FIRST, duration(ours), duration(peer), ratio(ours / peer)];
  }
  if (wanted(DOWNLOAD)) {
    const [ours, peer] = [gzipped("pkg/dist/kubetaint.wasm"), gzipped("node_modules/js-yaml/dist/js-yaml.min.js")];
    yield [DOWNLOAD, size(ours), size(peer), ratio(ours / peer)];
  }
}
