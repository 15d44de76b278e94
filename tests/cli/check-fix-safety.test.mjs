import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, kubetaint } from "../support/command.mjs";
import { documents, soundPolicy, withUnquotedNames } from "./documents.mjs";

const doubled = (name) =>
  soundPolicy()
    .replace("name: outage", `name: ${name}`)
    .replace("  taints:\n", "  taints:\n  - {key: example.com/outage, effect: NoSchedule}\n");

function fix(t, text) {
  const cwd = folderWith(t, { "p.yaml": text });
  const { stdout } = kubetaint(["check", "--fix", "p.yaml", "-o", "json"], { cwd });
  const errors = JSON.parse(stdout).diagnostics.filter(({ severity }) => severity === "error");
  return { codes: errors.map(({ code }) => code), quoted: readFileSync(join(cwd, "p.yaml"), "utf8").match(/"\d{4}"/g) };
}

test("--fix finishes past 500 errors", (t) => {
  const { codes, quoted } = fix(t, documents(withUnquotedNames(520), doubled("freeze")));
  assert.deepEqual([codes, quoted.length], [["duplicate-taint"], 520]);
});

test("--fix reaches what lies behind 500 errors that have no fix", (t) => {
  const unfixable = Array.from({ length: 510 }, (_, index) => doubled(`p${index}`));
  const { codes, quoted } = fix(t, documents(...unfixable, withUnquotedNames(3)));
  assert.deepEqual([codes.length, codes.at(-1), quoted.length], [501, "limit-exceeded", 3]);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} during a write leaves whole files, and no temporary one`, (t) => {
    const [before, after] = ["[False]", '["False"]'].map((statusValues) => soundPolicy({ statusValues }));
    const other = before.replace("name: outage", "name: other");
    const cwd = folderWith(t, {
      "in/a.yaml": before,
      "in/b.yaml": other,
      "interrupt.cjs": `require("node:fs").fsyncSync = () => process.kill(process.pid, "${signal}");`,
    });
    const { status } = kubetaint(["check", "--fix", "in"], { cwd, env: { NODE_OPTIONS: "--require ./interrupt.cjs" } });
    const left = readdirSync(join(cwd, "in")).map((name) => readFileSync(join(cwd, "in", name), "utf8"));
    assert.deepEqual({ status, left }, { status: null, left: [after, other] });
  });
}
