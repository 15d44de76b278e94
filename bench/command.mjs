// The peak memory of `kubetaint what-if` on large dumps, over that of an empty run.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { closeSync, createReadStream, mkdtempSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { kubernetes } from "./estates.mjs";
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

/**
 * Real objects are mostly fields that no rule reads. An annotation of `padding` bytes stands for those.
 * @type {(file: string, padding: number) => void}
 */
function writeDump(file, padding) {
  const [out, annotations] = [openSync(file, "w"), padding > 0 ? { note: "x".repeat(padding) } : undefined];
  for (const [place, item] of kubernetes(5000).items.entries()) {
    const json = JSON.stringify({ ...item, metadata: { ...item.metadata, annotations } });
    writeSync(out, (place === 0 ? '{"apiVersion":"v1","items":[' : ",") + json);
  }
  writeSync(out, '],"kind":"List"}');
  closeSync(out);
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Dump of 5,000 nodes", "Size", "Time", "Peak memory over an empty run", "Over the input"];
  const folder = mkdtempSync(join(tmpdir(), "kubetaint-bench-"));
  try {
    const [file, empty] = [join(folder, "dump.json"), await run(["--version"])];
    for (const [name, padding] of Object.entries({ Bare: 0, "Padded to 1 GiB": 6200 })) {
      if (!wanted(name)) continue;
      writeDump(file, padding);
      for (const way of ["file", "pipe"]) {
        const args = ["what-if", "--down", "zone=zone-0", way === "file" ? file : "-"];
        const { output, bytes, milliseconds } = await run(args, way === "pipe" ? file : undefined);
        assert.match(output, /^5,005 apps: /m);
        const [input, over] = [statSync(file).size, bytes - empty.bytes];
        yield [`${name}, from a ${way}`, size(input), duration(milliseconds), size(over), ratio(over / input)];
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
