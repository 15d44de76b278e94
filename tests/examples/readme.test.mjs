// The README's examples, from the packed tarball, and the links of the manual.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { createConsumer, root } from "../package/consumer.mjs";
import { sessionsOf } from "../support/sessions.mjs";
import { serveFolder, visit } from "./page.mjs";

const README = readFileSync(join(root, "README.md"), "utf8");
const consumer = createConsumer();
after(() => consumer.remove());

function blocks(language) {
  const found = [...README.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
  assert.notEqual(found.length, 0);
  return found;
}

test("each script prints what its comments say", () => {
  for (const code of blocks("js")) {
    consumer.write("example.mjs", code);
    const said = [...code.matchAll(/^console\.log.*; \/\/ (.*)/gm)].map((match) => `${match[1]}\n`);
    assert.equal(consumer.run("node", "example.mjs"), said.join(""));
  }
});

test("each command prints what follows it", () => {
  for (const name of ["examples", "tests"]) symlinkSync(join(root, name), join(consumer.folder, name));
  const sessions = sessionsOf(README);
  assert.notEqual(sessions.length, 0);
  for (const { script, shown } of sessions) {
    // An app that is down gives exit status 1.
    const tolerant = script.includes(" what-if ") ? `${script} || [ $? -eq 1 ]` : script;
    assert.equal(consumer.run("sh", "-c", tolerant).trimEnd(), shown);
  }
});

test("the page shows its taint", async (t) => {
  consumer.write("index.html", `<!doctype html><link rel="icon" href="data:,">${blocks("html")[0]}`);
  await build({ root: consumer.folder, configFile: false, logLevel: "error" });
  const { row, shows, assertClean } = await visit(t, await serveFolder(t, join(consumer.folder, "dist")));
  await shows(row("cluster.karmada.io/unreachable:NoSchedule"));
  assertClean();
});

test("each link of the manual leads to a file, and to a heading in it", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]) {
    const text = page.endsWith(".md") ? readFileSync(join(root, page), "utf8").replace(/^```.*?^```/gms, "") : "";
    for (const [, path, fragment] of text.matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)) {
      const file = path ? join(root, dirname(page), path) : join(root, page);
      assert.ok(existsSync(file), `${page}: ${path}`);
      if (!fragment) continue;
      const headings = [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map((match) => anchor(match[1]));
      assert.ok(headings.includes(fragment), `${page}: ${path}#${fragment}`);
    }
  }
});
