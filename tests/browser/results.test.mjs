import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { formatTaint } from "kubetaint";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const sample = (name) => readFileSync(new URL(`../samples/karmada/${name}`, import.meta.url), "utf8");
const cluster = (name, ready, labels = "{}") => `apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: ${name}, labels: ${labels} }
spec: { syncMode: Push }
status:
  conditions: [{ type: Ready, status: "${ready}" }]
`;
const fleet = (size) => Array.from({ length: size }, (_, at) => cluster(`member-${at + 1}`, "False")).join("---\n");

test("the small fleet is a working example, and the page says that nothing is uploaded", async (t) => {
  const playground = await open(t);
  assert.deepEqual(await playground.column("Taints"), {
    virginia: ["example.com/outage:NoExecute", "cluster.karmada.io/not-ready:NoSchedule"],
    frankfurt: [],
    oslo: ["cluster.karmada.io/unreachable:NoSchedule"],
    mumbai: ["example.com/freeze=release:NoSchedule"],
    "worker-1": ["node.kubernetes.io/disk-pressure:NoSchedule"],
  });
  assert.doesNotMatch(await playground.diagnostics.getByRole("status").innerText(), /error|warning/);
  assert.ok(await playground.page.getByText("Nothing is uploaded").isVisible());
});

for (const clusters of ["get-clusters.yaml", "get-clusters.json"]) {
  test(`${clusters} pasted with its policies gives the taints that Karmada gave`, async (t) => {
    const playground = await open(t);
    await playground.paste("Clusters", sample(clusters));
    await playground.paste("Policies", sample("get-policies.yaml"));
    const sorted = (byName, print) => Object.entries(byName).map(([name, taints]) => [name, taints.map(print).sort()]);
    assert.deepEqual(
      sorted(await playground.column("Taints"), String),
      sorted(JSON.parse(sample("expected-taints.json")), (taint) => formatTaint(taint)),
    );
  });
}

test("changes are marked in words, and a removed taint is not among those present", async (t) => {
  const playground = await open(t);
  const row = (name) => playground.page.getByRole("row", { name }).innerText();
  assert.match(await row("virginia"), /example.com\/outage:NoExecute\s+\+ added by policy outage/);
  assert.match(await row("frankfurt"), /No taints\s+example.com\/outage:NoExecute\s+− removed by policy outage/);
  assert.doesNotMatch(await row("mumbai"), /added|removed/);
  assert.deepEqual((await playground.column("Removed")).frankfurt, ["example.com/outage:NoExecute"]);
});

test("a click tells why and why not, and the explanation follows the input", async (t) => {
  const playground = await open(t);
  assert.match(await playground.explain("virginia"), /adds example.com\/outage:NoExecute.*Ready is False/s);
  assert.match(await playground.explain("oslo"), /outage.*✗.*staging/s);
  assert.equal(await playground.explanation("virginia").count(), 0);

  await playground.paste("Clusters", cluster("oslo", "Unknown", "{ env: prod }"));
  await playground.explanation("oslo").getByText("adds example.com/outage:NoExecute").waitFor();
  await playground.page.getByRole("button", { name: "oslo" }).click();
  assert.equal(await playground.explanation("oslo").count(), 0);
});

test("a taint that stays is named, with the reason", async (t) => {
  const playground = await open(t);
  assert.match(await playground.explain("mumbai"), /example.com\/freeze=release:NoSchedule stays: \w/);
});

test("a cluster and a node of one name are explained apart", async (t) => {
  const playground = await open(t);
  const node = `{ apiVersion: v1, kind: Node, metadata: { name: twin }, spec: { unschedulable: true } }`;
  await playground.paste("Clusters", `${cluster("twin", "False")}---\n${node}`);
  await playground.page.getByRole("button", { name: "twin" }).last().click();
  assert.match(await playground.explanation("twin").innerText(), /adds node.kubernetes.io\/unschedulable/);
});

test("empty editors give no table and no error", async (t) => {
  const playground = await open(t);
  await playground.paste("Clusters", "");
  await playground.paste("Policies", "");
  assert.ok(await playground.page.getByText("No cluster or node to show yet").isVisible());
  assert.equal(await playground.page.getByRole("table").count(), 0);
  assert.doesNotMatch(await playground.diagnostics.getByRole("status").innerText(), /error/);
});

test("each of 5,000 rows is reached by page or by filter", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const names = async () => Object.keys(await playground.column("Taints"));
  await playground.paste("Clusters", fleet(5000));
  assert.ok(await page.getByText("5,000 clusters · 5,000 added, 0 removed").isVisible());
  assert.equal((await names()).length, 100);
  await page.getByRole("button", { name: "Next" }).click();
  assert.equal((await names())[0], "member-101");
  await page.getByRole("searchbox").fill("MEMBER-5000");
  assert.deepEqual(await names(), ["member-5000"]);
  assert.match(await playground.explain("member-5000"), /not-ready/);

  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: "Next" }).click();
  await playground.paste("Clusters", fleet(2));
  assert.deepEqual(await names(), ["member-1", "member-2"]);
});

test("edits made while the worker is busy are answered once, for the latest", async (t) => {
  const playground = await open(t, { load: false });
  const { page } = playground;
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.context().route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.clock.install();
  await page.goto(playground.url);
  await playground.show("Taints");
  const shown = await page.locator("kubetaint-view").evaluateHandle((view) => {
    const names = new Set();
    const note = () => {
      for (const button of view.shadowRoot.querySelectorAll("tbody th [aria-expanded]")) names.add(button.textContent);
    };
    new MutationObserver(note).observe(view.shadowRoot, { childList: true, characterData: true, subtree: true });
    return names;
  });
  for (const name of ["first", "second", "latest"]) {
    await playground.startPaste("Clusters", cluster(name, "True"));
    await page.clock.runFor(1000);
  }
  release();
  await playground.settled();
  assert.deepEqual(await shown.evaluate((names) => [...names]), ["latest"]);
});

for (const [what, files] of [
  ["wasm", "**/*.wasm"],
  ["worker", "**/worker-*.js"],
]) {
  test(`a ${what} that fails to load is reported, and the next edit tries again`, async (t) => {
    const playground = await open(t, { load: false });
    const { page } = playground;
    await page.context().route(files, (route) => route.fulfill({ status: 503 }), { times: 1 });
    await page.goto(playground.url);
    await page
      .getByRole("alert")
      .getByText(/could not/)
      .first()
      .waitFor();
    await playground.show("Taints");
    playground.faults = playground.faults.filter((fault) => !fault.includes("503"));
    await playground.paste("Clusters", cluster("again", "True"));
    assert.deepEqual(await playground.column("Taints"), { again: [] });
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

for (const width of [1280, 375]) {
  test(`${width} px: the answer to “why?” low in a long table is in sight`, async (t) => {
    const playground = await open(t, { viewport: { width, height: 720 } });
    await playground.paste("Clusters", fleet(30));
    await playground.page
      .getByRole("button", { name: "member-20" })
      .evaluate((row) => row.scrollIntoView({ block: "end" }));
    await playground.explain("member-20");
    await playground.settled();
    const last = playground.explanation("member-20").getByRole("listitem").last();
    const isInSight = (item) => {
      const { left, top, height } = item.getBoundingClientRect();
      return item.contains(item.getRootNode().elementFromPoint(left + 30, top + height / 2));
    };
    assert.ok(await last.evaluate(isInSight));
  });
}

test("an explanation names a policy that was refused", async (t) => {
  const playground = await open(t);
  await playground.paste("Policies", (await playground.text("Policies")).replace("operator: In", "operatr: In"));
  assert.match(await playground.explain("virginia"), /Policy outage: is refused/);
  assert.doesNotMatch(await playground.explain("worker-1"), /refused/);
});
