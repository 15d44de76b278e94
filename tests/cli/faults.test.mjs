// Runs the cases of tests/cases/faults through the command.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { kubetaint, root } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";

const cwd = join(root, "tests/cases/faults");
const read = (file) => readFileSync(join(cwd, file), "utf8");

for (const file of readdirSync(cwd).filter((name) => name.endsWith(".json"))) {
  for (const { name, args, right, exit, match = [], avoid = [], needs: programs = [] } of JSON.parse(read(file))) {
    test(`${name}: ${right}`, needs(...programs), () => {
      const { status, stdout, stderr } = kubetaint(args, { cwd, input: "" });
      assert.ok(exit === undefined ? status < 2 : status === exit, `status ${status}\n${stdout}${stderr}`);
      for (const pattern of match) assert.match(stdout + stderr, new RegExp(pattern, "i"));
      for (const pattern of avoid) assert.doesNotMatch(stdout + stderr, new RegExp(pattern, "i"));
    });
  }
}
