import assert from "node:assert/strict";
import { test } from "node:test";
import { cluster } from "../server/api.mjs";
import { serveFolder, visit } from "./page.mjs";
import { copyExample } from "./project.mjs";

const project = copyExample("plain-page");

test("the page shows its fleet and the user's files, within its content security policy", async (t) => {
  const { page, row, shows, loses, assertClean } = await visit(t, await serveFolder(t, project.folder));
  await shows(row("oslo", "example.com/outage:NoExecute"));
  await row("oslo").getByRole("button", { name: "oslo" }).click();
  await page.getByRole("button", { name: "Workloads", exact: true }).first().click();
  await shows(page.getByText(/shop\/web/));
  await page.getByRole("button", { name: "Taints", exact: true }).first().click();

  const buffer = Buffer.from(JSON.stringify(cluster("lima", "Unknown")));
  await page.getByLabel("Show your own files").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await shows(row("lima", "cluster.karmada.io/unreachable:NoSchedule"));
  await loses(row("oslo"));
  assertClean();

  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-[^']+'$/);
  await assert.rejects(page.addStyleTag({ content: "p { color: red }" }), /Content Security Policy/);
});

test("a worker imports the library by its path", async (t) => {
  project.write(
    "worker.js",
    `import { evaluate, init } from "./node_modules/kubetaint/pkg/dist/index.js";
    onmessage = async ({ data }) => {
      await init();
      postMessage(evaluate(data));
    };`,
  );
  const { page, assertClean } = await visit(t, await serveFolder(t, project.folder));
  const { targets } = await page.evaluate(
    (input) =>
      new Promise((resolve, onerror) => {
        const onmessage = ({ data }) => resolve(data);
        Object.assign(new Worker("worker.js", { type: "module" }), { onmessage, onerror }).postMessage(input);
      }),
    cluster("lima", "False"),
  );
  assert.equal(targets[0].taints[0].key, "cluster.karmada.io/not-ready");
  assertClean();
});
