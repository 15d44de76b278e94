// The peak memory of the command on a large dump, over that of an empty run.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { closeSync, createReadStream, mkdtempSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { production } from "../tests/support/production.mjs";
import { PEAK_MEGABYTES } from "./isolated.mjs";
import { duration, ratio, size } from "./table.mjs";

const PROBE = `import { readFileSync } from "node:fs";
  process.on("exit", () => console.log("\\npeak", ${PEAK_MEGABYTES}));`;
const NODE = ["--import", `data:text/javascript,${encodeURIComponent(PROBE)}`, "pkg/dist/cli.js"];

/** @type {(args: string[], piped?: string) => Promise<{ output: string, bytes: number, milliseconds: number }>} */
async function run(args, piped) {
  const start = performance.now();
  const child = spawn(process.execPath, [...NODE, ...args], { stdio: ["pipe", "pipe", "ignore"] });
  if (piped) createReadStream(piped).pipe(child.stdin);
  const output = await text(child.stdout);
  return { output, bytes: 1e6 * Number(output.match(/peak (\S+)/)?.[1]), milliseconds: performance.now() - start };
}

/** @param {string} file */
function writeDump(file) {
  const out = openSync(file, "w");
  let before = '{"apiVersion":"v1","items":[';
  for (const item of production(5000)) {
    writeSync(out, before + JSON.stringify(item));
    before = ",";
  }
  writeSync(out, '],"kind":"List"}');
  closeSync(out);
}

const RUNS = [
  { args: ["what-if", "--down", "zone=zone-0"], way: "file", answer: /^[\d,]+ apps: /m },
  { args: ["what-if", "--down", "zone=zone-0"], way: "pipe", answer: /^[\d,]+ apps: /m },
  { args: ["place"], way: "pipe", answer: /^[\d,]+ workloads\.$/m },
];

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["On production 5,000", "Size", "Time", "Peak memory over an empty run", "Over the input"];
  const folder = mkdtempSync(join(tmpdir(), "kubetaint-bench-"));
  try {
    const [file, empty] = [join(folder, "dump.json"), await run(["--version"])];
    const runs = RUNS.map((own) => ({ ...own, name: `\`${own.args[0]}\`, from a ${own.way}` })).filter(({ name }) =>
      wanted(name),
    );
    if (runs.length > 0) writeDump(file);
    for (const { name, args, way, answer } of runs) {
      const { output, bytes, milliseconds } = await run(
        [...args, way === "file" ? file : "-"],
        way === "pipe" ? file : undefined,
      );
      assert.match(output, answer);
      const [input, over] = [statSync(file).size, bytes - empty.bytes];
      yield [name, size(input), duration(milliseconds), size(over), ratio(over / input)];
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
