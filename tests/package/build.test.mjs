import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { filesOf, publish, step, WORK } from "../../scripts/files.mjs";

const folder = mkdtempSync(join(tmpdir(), "kubetaint-"));
process.chdir(folder);
mkdirSync(WORK, { recursive: true });
after(() => rmSync(folder, { recursive: true }));

const locked = (work) => [
  "--input-type=module",
  "--eval",
  `import * as fs from "node:fs";
  import { withLock } from "${new URL("../../scripts/lock.mjs", import.meta.url)}";
  await withLock(async () => { ${work} });`,
];

test("a step runs again only when its input or its output has changed", async (t) => {
  t.mock.method(console, "error", () => {});
  const build = t.mock.fn(() => writeFileSync("out", readFileSync("in")));
  const runsAfter = async (change) => {
    change();
    await step("copy", { inputs: ["in"], outputs: ["out"] }, build);
    return build.mock.callCount();
  };
  assert.equal(await runsAfter(() => writeFileSync("in", "a")), 1);
  assert.equal(await runsAfter(() => writeFileSync("in", "a")), 1);
  assert.equal(await runsAfter(() => writeFileSync("in", "b")), 2);
  assert.equal(await runsAfter(() => rmSync("out")), 3);
});

test("publishing leaves exactly the files given", () => {
  publish("dist", new Map(Object.entries({ "kept.js": "1", "types/old.d.ts": "" })));
  publish("dist", new Map(Object.entries({ "kept.js": "2", "new.js": "" })));
  assert.deepEqual(filesOf("dist"), ["dist/kept.js", "dist/new.js"]);
  assert.equal(readFileSync("dist/kept.js", "utf8"), "2");
});

test("builds take turns", async () => {
  const work = `fs.appendFileSync("log", "("); await new Promise((r) => setTimeout(r, 200)); fs.appendFileSync("log", ")");`;
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, locked(work))));
  assert.equal(readFileSync("log", "utf8"), "()()()");
});

test("a build that was cut short does not hold up the next", () => {
  spawnSync(process.execPath, locked("process.exit(1)"));
  assert.ok(filesOf(WORK).includes(`${WORK}/lock`));
  assert.equal(String(spawnSync(process.execPath, locked('console.log("ran")'), { timeout: 60_000 }).stdout), "ran\n");
});
