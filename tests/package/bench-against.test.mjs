import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { measureAgainst } from "../../bench/against.mjs";
import { root } from "../../scripts/shell.mjs";

const folder = mkdtempSync(join(tmpdir(), "kubetaint-"));
after(() => rmSync(folder, { recursive: true }));

/** A checkout whose `evaluate` is ours, followed by `statement`. */
function checkout(name, statement) {
  const path = join(folder, name);
  mkdirSync(join(path, "pkg/dist"), { recursive: true });
  writeFileSync(join(path, "package.json"), '{ "type": "module" }');
  writeFileSync(
    join(path, "pkg/dist/node.js"),
    `import { evaluate as real } from "${new URL("../../pkg/dist/node.js", import.meta.url)}";
    export function evaluate(input) { const result = real(input); ${statement}; return result; }`,
  );
  return path;
}

async function table(path) {
  const lines = [];
  for await (const cells of measureAgainst(path, (name) => name.startsWith("Small JSON"))) lines.push(cells);
  return lines;
}

test("against a slower build, the speed-up is above 1", async () => {
  const [heading, row] = await table(checkout("slow", "for (let n = 0; n < 50; n++) real(input)"));
  assert.deepEqual(heading, ["Input", "Size", "This build", "Other build", "Speed-up"]);
  const [ours, theirs, speedUp] = row.slice(2).map((cell) => Number.parseFloat(cell));
  assert.ok(ours < theirs && speedUp > 1, row.join(" | "));
});

test("a build that gives other taints is not timed", async () => {
  const path = checkout("wrong", 'result.targets[0].taints = [{ key: "odd", effect: "NoSchedule" }]');
  await assert.rejects(table(path), /Small JSON.*: this build gave .*, and the other build ".*odd=:NoSchedule"/);
});

test("a checkout that is not built is refused", async () => {
  await assert.rejects(table(folder), /Run `npm run build` in that checkout/);
});

test("--against takes no other suite and no --update", () => {
  for (const [argument, message] of [
    ["load", /only for the suite "speed"/],
    ["--update", /takes no --against/],
  ]) {
    const args = ["bench/main.mjs", argument, "--against", folder];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
