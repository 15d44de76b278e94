import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serveFolder, visit } from "./page.mjs";
import { copyExample } from "./project.mjs";

const project = copyExample("webpack-plugin");

async function assertWorks(t, url) {
  const { page, row, shows, paths, assertClean } = await visit(t, url);
  await shows(page.getByRole("heading", { name: "Tainted clusters: 1 of 2" }));
  await shows(row("oslo", "example.com/outage:NoExecute"));
  assertClean();
  return paths().sort();
}

test("the plugin is one script, which needs no server", async (t) => {
  assert.doesNotMatch(project.run("npm", "run", "build"), /warning/i);
  const built = readdirSync(join(project.folder, "dist")).filter((name) => !name.endsWith(".LICENSE.txt"));
  assert.deepEqual(built, ["main.js"]);
  const paths = await assertWorks(t, pathToFileURL(join(project.folder, "index.html")).href);
  assert.deepEqual(paths, ["dist/main.js", "host.js", "index.html"]);
});

test("without the alias, webpack emits the wasm, and the plugin finds it", async (t) => {
  project.write(
    "assets.config.js",
    `import config from "./webpack.config.js";
    export default { ...config, resolve: {}, optimization: { minimize: false } };`,
  );
  project.run("npx", "tsc");
  assert.doesNotMatch(project.run("npx", "webpack", "--config", "assets.config.js"), /warning/i);
  const paths = await assertWorks(t, await serveFolder(t, project.folder));
  assert.equal(paths.filter((path) => /^dist\/\w+\.wasm$/.test(path)).length, 1);
});
