// <kubetaint-view> alone, with no bundler, under a strict content security policy.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { buildSync } from "esbuild";
import { sharePlayground } from "../support/playground.mjs";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const EXAMPLE = ["clusters", "policies"].map((name) => read(`www/src/examples/fleet/${name}.yaml`));
const PAGE = `<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="host.js">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'">
<main><h1>Host</h1><kubetaint-view></kubetaint-view></main><script type="module" src="host.js"></script></html>`;
const HOST = `import * as kubetaint from "./index.js";
Object.assign(window, { kubetaint, view: document.querySelector("kubetaint-view"), heard: [] });
view.input = ${JSON.stringify(EXAMPLE)};
view.sort = "name";
for (const name of ["select", "failure"]) {
  document.addEventListener("kubetaint-" + name, ({ detail }) => heard.push(detail?.code ?? detail));
}
import("./element.js");`;
const REACT = `import { createElement, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
const root = createRoot(document.querySelector("main"));
export const render = (props) => flushSync(() => root.render(createElement(StrictMode, null, createElement("kubetaint-view", props))));`;

const folder = mkdtempSync(join(tmpdir(), "kubetaint-element-"));
after(() => rmSync(folder, { recursive: true }));
const open = sharePlayground(() => {
  for (const name of ["index.js", "kubetaint.wasm"])
    copyFileSync(new URL(`../../pkg/dist/${name}`, import.meta.url), join(folder, name));
  writeFileSync(
    join(folder, "element.js"),
    read("pkg/dist/element.js").replaceAll('from "kubetaint"', 'from "./index.js"'),
  );
  writeFileSync(join(folder, "host.js"), HOST);
  const engine = read("pkg/dist/element-engine.js").replaceAll('from "kubetaint"', 'from "./index.js"');
  writeFileSync(join(folder, "engine.js"), engine);
  const [, worker, useWorker] = [...read("docs/element.md").matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  writeFileSync(join(folder, "worker.js"), worker.replace("kubetaint/element/engine", "./engine.js"));
  writeFileSync(join(folder, "use-worker.js"), useWorker);
  buildSync({
    stdin: { contents: REACT, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    bundle: true,
    format: "esm",
    outfile: join(folder, "react.js"),
  });
  writeFileSync(join(folder, "index.html"), PAGE);
  return pathToFileURL(`${folder}/`);
});

async function run(host, script) {
  const result = await host.page.evaluate(script);
  await host.settled();
  return result;
}

async function withFleet(t) {
  const host = await open(t);
  await run(host, `window.fleet = new kubetaint.Fleet(); fleet.apply(view.input); view.fleet = fleet; 0`);
  return host;
}

const setReady = (name, status) =>
  `fleet.patch({ kind: "Cluster", name: "${name}" }, { status: { conditions: [{ type: "Ready", status: "${status}" }] } });`;
const names = async (host) => Object.keys(await host.column("Taints"));

for (const colorScheme of ["light", "dark"]) {
  test(`${colorScheme}: it takes properties set before it was defined, and axe finds nothing`, async (t) => {
    const host = await open(t, { colorScheme });
    assert.deepEqual(await names(host), ["frankfurt", "mumbai", "oslo", "virginia", "worker-1"]);
    await host.explain("virginia");
    assert.equal(await host.page.getByRole("radio").count(), 0);
    await host.page.evaluate(axe.source);
    assert.deepEqual(
      await host.page.evaluate("axe.run({ preload: false }).then((found) => found.violations.map(({ id }) => id))"),
      [],
    );
  });
}

test("it sorts by keyboard, filters by attribute, takes options and a theme, and tells of selection", async (t) => {
  const host = await open(t);
  const header = host.page.getByRole("columnheader", { name: "Taints" });
  for (const [sort, first] of [
    ["descending", "virginia"],
    ["ascending", "frankfurt"],
    [null, "virginia"],
  ]) {
    await header.getByRole("button").press("Enter");
    assert.deepEqual([await header.getAttribute("aria-sort"), (await names(host))[0]], [sort, first]);
  }
  await run(host, `view.setAttribute("filter", "NOT-READY"); view.options = { karmada: { failover: false } }`);
  assert.deepEqual(await host.column("Taints"), { virginia: ["cluster.karmada.io/not-ready:NoSchedule"] });
  await host.page.getByRole("button", { name: "virginia" }).click({ clickCount: 2 });
  assert.deepEqual(await host.page.evaluate("heard"), [{ kind: "Cluster", name: "virginia" }, null]);
  await run(
    host,
    `view.filter = view.sort = view.tabs = undefined; view.style.setProperty("--kubetaint-added", "red")`,
  );
  assert.equal((await names(host)).length, 5);
  assert.equal(
    await host.page
      .locator(".added code")
      .first()
      .evaluate((code) => getComputedStyle(code).color),
    "rgb(255, 0, 0)",
  );
});

test("selecting one of 5,000 rows turns to its page", async (t) => {
  const host = await open(t);
  await run(
    host,
    `view.input = Array.from({ length: 5000 }, (_, at) => ({ apiVersion: "v1", kind: "Node", metadata: { name: "n-" + at } }));
    view.selected = { kind: "Node", name: "n-4321" }`,
  );
  assert.ok(await host.explanation("n-4321").isVisible());
  assert.equal((await names(host))[0], "n-4300");
});

test("it shows what a fleet holds, with causes and running timers", async (t) => {
  const host = await withFleet(t);
  await run(host, setReady("mumbai", "False"));
  assert.match(await host.page.getByRole("row", { name: "mumbai" }).innerText(), /added by policy outage/);
  await run(host, `fleet.delete({ kind: "ClusterTaintPolicy", name: "outage" }); ${setReady("mumbai", "True")}`);
  assert.ok((await host.column("Taints")).mumbai.includes("example.com/outage:NoExecute"));
  assert.deepEqual((await host.column("Removed")).mumbai, ["cluster.karmada.io/not-ready:NoSchedule"]);
  await host.show("Workloads");
  await run(host, "fleet.advance(100)");
  await host.page.getByRole("cell", { name: "after 200s", exact: true }).waitFor();
  await run(host, "fleet.advance(200)");
  assert.ok(await host.page.getByText("no eviction").isVisible());
});

const OUTAGE = { key: "outage", effect: "NoExecute" };
const clusterNamed = (name, taints) => ({
  kind: "Cluster",
  metadata: { name },
  spec: { taints },
  status: { conditions: [{ type: "Ready", status: "True" }] },
});
const bindingOn = (name, clusters, placement) => ({
  kind: "ResourceBinding",
  metadata: { name, namespace: "shop" },
  spec: {
    clusters: clusters.map((name) => ({ name })),
    placement: { clusterTolerations: [{ ...OUTAGE, operator: "Exists", tolerationSeconds: 60 }], ...placement },
  },
});
const DRAINED = { key: "drained", effect: "NoSchedule" };
const STRANDING = [
  clusterNamed("a", [OUTAGE, DRAINED]),
  clusterNamed("b", [OUTAGE, DRAINED]),
  clusterNamed("spare", []),
  bindingOn("both", ["a", "b"], { clusterAffinity: { clusterNames: ["a", "b"] } }),
  bindingOn("fallback", ["a"], {
    clusterAffinities: [
      { affinityName: "first", clusterNames: ["a"] },
      { affinityName: "second", clusterNames: ["spare"] },
    ],
  }),
];

for (const where of ["on the page's thread", "in a worker"]) {
  test(`${where}, a fleet's binding is stranded unless a cluster of any group can keep it`, async (t) => {
    const host = await open(t);
    if (where === "in a worker") await run(host, `import("./use-worker.js").then(() => 0)`);
    await run(host, `view.fleet = new kubetaint.Fleet(); view.fleet.apply(${JSON.stringify(STRANDING)}); 0`);
    await host.show("Workloads");
    const evictions = host.page.getByRole("table", { name: "Evictions" });
    const outcomes = (name) => evictions.getByRole("row", { name }).locator("[data-label=Then] > :first-child");
    assert.deepEqual(await outcomes("shop/both").allInnerTexts(), ["Stranded", "Stranded"]);
    assert.deepEqual(await outcomes("shop/fallback").allInnerTexts(), ["Allowed elsewhere"]);
  });
}

test("an engine restores a fleet once for a round of questions, and then frees it", async (t) => {
  const host = await withFleet(t);
  await run(
    host,
    `import("./engine.js").then(({ answer }) => {
      const { Fleet } = kubetaint;
      const [restore, dispose] = [Fleet.restore, Fleet.prototype.dispose];
      window.calls = [];
      Fleet.restore = (snapshot) => (calls.push("restore"), restore(snapshot));
      Fleet.prototype.dispose = function () { calls.push("dispose"); dispose.call(this); };
      view.selected = { kind: "Cluster", name: "oslo" };
      view.engine = (question) => answer(structuredClone(question));
    })`,
  );
  await run(host, setReady("oslo", "False"));
  assert.deepEqual(await host.page.evaluate("calls"), ["restore", "dispose", "restore", "dispose"]);
});

test("a burst of changes is read once, and nothing is read while it is out of the document", async (t) => {
  const host = await withFleet(t);
  await run(
    host,
    `window.reads = window.snapshots = 0; view.addEventListener("kubetaint-results", () => reads++);
    fleet.snapshot = () => (snapshots++, kubetaint.Fleet.prototype.snapshot.call(fleet)); 0`,
  );
  await run(host, (setReady("oslo", "False") + setReady("oslo", "True")).repeat(10));
  await host.page.clock.install();
  await host.page.evaluate(`view.remove(); ${setReady("oslo", "False")}`);
  await host.page.clock.runFor(2000);
  assert.deepEqual(await host.page.evaluate("[reads, snapshots]"), [1, 0]);
  await run(host, `document.querySelector("main").append(view); document.body.append(view)`);
  assert.deepEqual((await host.column("Taints")).oslo, ["cluster.karmada.io/not-ready:NoSchedule"]);
  await run(host, setReady("oslo", "True"));
  assert.deepEqual((await host.column("Taints")).oslo, []);
  await run(
    host,
    `fleet.delete({ kind: "Cluster", name: "oslo" }); fleet.create({ kind: "Cluster", metadata: { name: "lima" } }); 0`,
  );
  assert.deepEqual(await names(host), ["frankfurt", "lima", "mumbai", "virginia", "worker-1"]);
});

test("a wrong input or fleet gets a message and an event, and a good one recovers", async (t) => {
  const host = await open(t);
  for (const [script, message] of [
    ["view.input = 7", /input: expected/],
    ["view.fleet = {}", /expected a Fleet/],
    ["view.fleet = new kubetaint.Fleet(); view.fleet.dispose()", /disposed/],
  ]) {
    await run(host, script);
    assert.match(await host.page.getByRole("alert").innerText(), message);
  }
  assert.equal(await host.page.evaluate("heard.length"), 3);
  await run(host, `view.fleet = undefined; view.input = "conditions: [{ type: Ready, status: 'True' }]"`);
  assert.deepEqual(await host.column("Taints"), { "(unnamed)": [] });
});

test("the manual's worker answers for an input and for a fleet, and passes on a failure", async (t) => {
  const host = await withFleet(t);
  await run(host, `import("./use-worker.js").then(() => { ${setReady("oslo", "False")} })`);
  assert.equal(host.page.workers().length, 1);
  assert.match(
    await host.page.getByRole("row", { name: "oslo" }).innerText(),
    /added by built-in rule cluster-not-ready/,
  );
  await run(host, "view.fleet = undefined");
  assert.deepEqual((await host.column("Taints")).oslo, ["cluster.karmada.io/unreachable:NoSchedule"]);
  await run(host, "view.input = 7");
  assert.match(await host.page.getByRole("alert").innerText(), /input: expected/);
});

test("React sets its properties, hears its events and takes properties away", async (t) => {
  const host = await open(t);
  const render = (props) =>
    run(host, `import("./react.js").then(({ render }) => render({ input: view.input, ${props} }))`);
  await render(`filter: "oslo", editable: true, "onkubetaint-flip": ({ detail }) => (window.flip = detail)`);
  assert.deepEqual(await names(host), ["oslo"]);
  await host.explain("oslo");
  await host.page.getByRole("radio", { name: "absent" }).click();
  assert.deepEqual(await host.page.evaluate("flip"), {
    target: { kind: "Cluster", name: "oslo" },
    condition: "Ready",
    status: "absent",
  });
  await render("");
  assert.equal((await names(host)).length, 5);
  assert.equal(await host.page.getByRole("radio").count(), 0);
});

test("a fleet's earlier taints have the cause that the rules give them, or none", async (t) => {
  const host = await withFleet(t);
  const row = (name) => host.page.getByRole("row", { name }).innerText();
  assert.match(await row("virginia"), /added by policy outage/);
  assert.match(await row("mumbai"), /already there/);
});

test("in a large fleet, a watch event costs its own row at once, and the rest follows", async (t) => {
  const host = await open(t);
  await run(
    host,
    `window.fleet = new kubetaint.Fleet(); view.sort = ""; window.asked = [];
    fleet.apply(Array.from({ length: 600 }, (_, n) => ({ kind: "Cluster", metadata: { name: "c" + n } })));
    view.fleet = fleet; 0`,
  );
  const seen = await host.page.evaluate(async () => {
    for (const name of ["targets", "place", "check"]) {
      fleet[name] = (...args) => {
        asked.push([name, ...args]);
        return kubetaint.Fleet.prototype[name].apply(fleet, args);
      };
    }
    const spec = { taints: [{ key: "watched", effect: "NoSchedule" }] };
    fleet.observe({ type: "MODIFIED", object: { kind: "Cluster", metadata: { name: "c1" }, spec } });
    await Promise.resolve();
    await view.updateComplete;
    const first = { row: view.shadowRoot.querySelectorAll(".target")[1].textContent, asked: [...asked] };
    await new Promise((resolve) => view.addEventListener("kubetaint-results", resolve));
    return { ...first, later: asked.slice(1).map(([name]) => name) };
  });
  assert.match(seen.row, /watched:NoSchedule/);
  assert.deepEqual(seen.asked, [["targets", [{ kind: "Cluster", name: "c1" }]]]);
  assert.deepEqual(seen.later, ["targets", "place", "check"]);
});

const SHOP = read("examples/pending/cluster.yaml");
const showAlone = (host, only, more = "") =>
  run(host, `view.input = ${JSON.stringify(SHOP)}; view.only = ${JSON.stringify(only)}; ${more}; 0`);
const shown = (host) => host.page.locator("kubetaint-view .alone").innerText();

test("`only` shows one target alone, with its causes and the host's buttons", async (t) => {
  const host = await open(t);
  await showAlone(host, { kind: "node", name: "node-1" }, `view.offers = ["what-if"]`);
  assert.match(await shown(host), /disk-pressure:NoSchedule/);
  assert.doesNotMatch(await shown(host), /nvidia|node-2/);
  assert.equal(await host.page.getByRole("button", { name: "Workloads" }).count(), 0);
  assert.match(await shown(host), /condition DiskPressure is True.*8 rules change nothing/s);
  assert.doesNotMatch(await shown(host), /MemoryPressure/);
  await run(host, `view.addEventListener("kubetaint-what-if", ({ detail }) => heard.push(detail)); 0`);
  await host.page.getByRole("button", { name: "what if this goes down?" }).click();
  assert.deepEqual(await host.page.evaluate("heard"), [{ kind: "Node", name: "node-1" }]);

  await run(host, "view.only = null; 0");
  assert.deepEqual(await names(host), ["node-1", "node-2", "node-3", "node-4"]);
});

test("`only` shows one workload alone, with the scheduler's message and the remedies that are right", async (t) => {
  const host = await open(t);
  await showAlone(host, { kind: "Pod", namespace: "shop", name: "report" });
  const text = await shown(host);
  assert.match(text, /The scheduler says.*The input agrees.*Placement on node-3, node-4.*kubelet has disk pressure/s);
  assert.deepEqual(text.match(/- key: \S+/g), ["- key: nvidia.com/gpu"]);
  await host.page.evaluate(axe.source);
  assert.deepEqual((await host.page.evaluate("axe.run()")).violations, []);

  await showAlone(host, { kind: "Pod", namespace: "shop", name: "<b>reprt" });
  assert.equal(await shown(host), "The input has no Pod named shop/<b>reprt.");
});

test("a workload alone follows a fleet and its clock", async (t) => {
  const host = await open(t);
  const setUp = "window.fleet = new kubetaint.Fleet(); fleet.apply(view.input); view.fleet = fleet";
  await showAlone(host, { kind: "Pod", namespace: "shop", name: "web-1" }, setUp);
  assert.doesNotMatch(await shown(host), /300/);
  await run(host, setReady("node-3", "False").replace("Cluster", "Node"));
  assert.match(await shown(host), /after 300s/);
  await run(host, "fleet.advance(100); 0");
  await host.page.getByText(/after 200s/).waitFor();
});
