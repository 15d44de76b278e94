// Every code has an example that gives it, and docs/diagnostics.md is made from the two. `UPDATE=1` rewrites the page.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { check, evaluate } from "kubetaint";
import { NOW } from "../support/cases.mjs";
import { kubetaint, root } from "../support/command.mjs";

const EXAMPLES = join(root, "tests/cases/diagnostics");
const PAGE = join(root, "docs/diagnostics.md");

const source = readFileSync(join(root, "src/diagnostic/code.rs"), "utf8");
const codes = [...source.matchAll(/((?:^ {4}\/\/\/ .*\n)+) {4}\w+ = "([a-z-]+)",/gm)].map(([, comment, code]) => ({
  code,
  meaning: comment.replaceAll("    /// ", "").trim(),
}));

/** The diagnostic as the command prints it. */
async function example(code) {
  if (existsSync(join(EXAMPLES, `${code}.mjs`))) {
    const { default: input, operation = "evaluate" } = await import(pathToFileURL(join(EXAMPLES, `${code}.mjs`)));
    const { severity, message } = { check, evaluate }
      [operation](input)
      .diagnostics.find((found) => found.code === code);
    return `${severity}[${code}]: ${message}`;
  }
  const input = readFileSync(join(EXAMPLES, `${code}.yaml`), "utf8");
  const args = [...(/^# run: (.*)/.exec(input)?.[1] ?? "eval").split(" "), "--now", NOW, "-o", "json"];
  const { stdout, stderr } = kubetaint(args, { input });
  const found = JSON.parse(stdout).diagnostics.find((diagnostic) => diagnostic.code === code);
  assert.ok(found, `the example of ${code} gives ${stderr}`);
  const blocks = stderr.split(/^(?=error|warning|info)/m);
  return blocks.find((block) => block.includes(found.message)).trimEnd();
}

test("docs/diagnostics.md lists every code with its example", async () => {
  assert.equal(codes.length, source.match(/^ {4}\w+ = "/gm).length);
  let page = "# Diagnostics\n\n<!-- Generated from src/diagnostic/code.rs by `UPDATE=1 npm test`. Do not edit. -->\n\n";
  page += "Every code, with an example as the command prints it. Codes are stable; messages may be reworded.\n";
  for (const { code, meaning } of codes)
    page += `\n## ${code}\n\n${meaning}\n\n\`\`\`text\n${await example(code)}\n\`\`\`\n`;
  if (process.env.UPDATE) writeFileSync(PAGE, page);
  assert.equal(readFileSync(PAGE, "utf8"), page);
});
