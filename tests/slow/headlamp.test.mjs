// The Headlamp example, built by Headlamp's SDK from the packed package, and run in a stand-in for Headlamp.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { buildSync } from "esbuild";
import { serveFolder, visit } from "../examples/page.mjs";
import { createConsumer, root } from "../package/consumer.mjs";
import { answerOf, SHOP } from "../support/api-server.mjs";

const consumer = createConsumer();
const { folder } = consumer;
after(consumer.remove);

/** What Headlamp gives a plugin. React and MUI are the real ones, in the SDK's versions. */
const HOST = `import * as MuiMaterial from "@mui/material";
import * as React from "react";
import * as ReactJSX from "react/jsx-runtime";
import { createRoot } from "react-dom/client";

const { CssBaseline, ThemeProvider, Typography, createTheme } = MuiMaterial;
const [sections, root] = [[], createRoot(document.querySelector("main"))];
async function request(path, { cluster }) {
  if (cluster !== "edge") throw new Error("it asked another cluster");
  const [status, body] = await window.answer(path);
  if (status !== 200) throw Object.assign(new Error(body.message), { status });
  return body;
}
const SectionBox = ({ title, children }) => <section><Typography variant="h5" component="h2">{title}</Typography>{children}</section>;
window.pluginLib = {
  React, ReactJSX, MuiMaterial, ApiProxy: { request }, CommonComponents: { SectionBox },
  registerDetailsViewSection: (section) => sections.push(section),
};
window.show = (jsonData, mode = "light") =>
  root.render(
    <ThemeProvider theme={createTheme({ palette: { mode } })}>
      <CssBaseline />
      <h1>{jsonData?.metadata.name ?? "Loading"}</h1>
      {sections.map((Section, key) => <Section key={key} resource={jsonData && { kind: jsonData.kind, jsonData, cluster: "edge" }} />)}
    </ThemeProvider>,
  );`;
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">
<main></main><script src="host.js"></script><script src="main.js"></script></html>`;

before(() => {
  const filter = (path) => !["node_modules", "dist", "package-lock.json"].includes(basename(path));
  cpSync(join(root, "examples/headlamp-plugin"), folder, { recursive: true, filter });
  consumer.install(consumer.tarball);
  consumer.run("npm", "run", "build");
  const host = { stdin: { contents: HOST, loader: "jsx", resolveDir: folder }, outfile: join(folder, "dist/host.js") };
  buildSync({ ...host, bundle: true, logLevel: "error" });
  consumer.write("dist/index.html", PAGE);
});

const named = (name) => SHOP.find(({ metadata }) => metadata.name === name);

async function open(t, settings = {}) {
  const site = await visit(t, await serveFolder(t, join(folder, "dist")));
  const asked = [];
  await site.page.exposeFunction("answer", (path) => {
    asked.push(path);
    return answerOf(path, settings);
  });
  return {
    ...site,
    asked,
    show: (object, mode) => site.page.evaluate((given) => window.show(...given), [object, mode]),
    says: (text) => site.shows(site.page.getByText(text)),
    askOutage: () => site.page.getByRole("button", { name: "What if this goes down?" }).click(),
  };
}

test("it type-checks, and a wrong use of kubetaint would not", () => {
  consumer.run("npm", "run", "tsc");
  consumer.write("src/wrong.tsx", 'export const wrong = <kubetaint-view sort="age" />;');
  assert.throws(() => consumer.run("npm", "run", "tsc"), /wrong.tsx.*"age"/s);
});

test("a node's page shows its taints with their causes, and follows the node", async (t) => {
  const { show, says, asked, assertClean } = await open(t);
  await show(null);
  await show(named("node-1"));
  await says("node.kubernetes.io/disk-pressure:NoSchedule");
  await says(/condition DiskPressure is True/);
  await show({ ...named("node-1"), status: { conditions: [{ type: "Ready", status: "Unknown" }] } });
  await says(/added by built-in rule node-unreachable/);
  assert.ok(asked.every((path) => !path.endsWith("/pods")));
  assertClean();
});

test("one click tells what becomes of each app if the node goes down", async (t) => {
  const { page, show, says, shows, askOutage, assertClean } = await open(t);
  await show(named("node-3"));
  await askOutage();
  const row = (hasText) => page.getByRole("listitem").filter({ hasText });
  await shows(row(/down\s+replicaset\/shop\/ledger serving 1 → 0 · dark for good.*volume/s));
  await shows(row(/interrupted\s+replicaset\/shop\/web serving 1 → 1/));
  await says(/^\s*3 apps: 1 down/);
  await page.getByRole("button", { name: "can this node be drained?" }).click();
  await says("The drain of 1 node finishes.");
  assertClean();
});

test("a forbidden kind is unchecked, and another failure is no answer", async (t) => {
  for (const [refused, texts] of [
    [
      { persistentvolumes: 403, nodereadinessrules: 403 },
      ["may not list them: persistentvolumes.", "Not checked: PersistentVolume disk"],
    ],
    [{ pods: 500 }, ["there is no answer: etcd is away"]],
  ]) {
    const { show, says, askOutage } = await open(t, { refused });
    await show(named("node-3"));
    await askOutage();
    for (const text of texts) await says(text);
  }
});

test("a Pending pod's page says why, and a running pod's has no section", async (t) => {
  const { page, show, says, loses, asked, assertClean } = await open(t);
  await show(named("report"), "dark");
  for (const text of [
    "Why is this Pending?",
    "Placement on node-3, node-4",
    "The input agrees",
    "kubelet has disk pressure",
  ]) {
    await says(text);
  }
  assert.ok(asked.includes("/api/v1/persistentvolumeclaims"));
  await show(named("web-1"));
  await loses(page.getByText("Why is this Pending?"));
  assertClean();
});
