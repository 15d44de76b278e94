import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import undecidable from "../cases/diagnostics/not-decided.mjs";
import { folderWith, kubetaint } from "../support/command.mjs";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const widened = (policies) =>
  policies
    .replace("{ env: prod }", "{}")
    .replace('["False", "Unknown"]', '["True"]')
    .replace(/removeOnConditions:.*?taints:/s, "taints:");
const renamed = (policies) => policies.replace("key: example.com/outage", "key: example.com/down");

async function openCompare(t, options) {
  const playground = await open(t, options);
  const before = await playground.text("Policies");
  await playground.show("Compare");
  const panel = playground.page.locator('section[slot="Compare"][aria-busy="false"]');
  assert.match(await panel.innerText(), /^The present policies are kept as “before”/);
  return { playground, page: playground.page, panel, before };
}

test("the tables and the verdict are those of the command", async (t) => {
  const { playground, panel, before } = await openCompare(t);
  const clusters = await playground.text("Clusters");
  const words = (text) => text.toLowerCase().replace(/\s+/g, " ").trim();
  for (const after of [widened(before), renamed(before), `# The same.\n${before}`]) {
    await playground.paste("Policies", after);
    await panel.waitFor();
    const cwd = folderWith(t, { "a.yaml": before, "b.yaml": after, "fleet.yaml": clusters });
    const { stdout } = kubetaint(["diff", "a.yaml", "b.yaml", "--fleet", "fleet.yaml", "--failover"], { cwd });
    const tables = await panel.locator("div:has(> table)").allInnerTexts();
    const verdict = await panel.locator(".compare-verdict").innerText();
    assert.equal(words([...tables, verdict].join(" ").replace(/\bLoad\b/g, "")), words(stdout));
  }
  assert.match(
    await panel.innerText(),
    /^In the given fleet: no difference .*On all possible clusters: the taint policies are equivalent\./s,
  );
});

test("a renamed taint is gained and left behind, and a witness loads by keyboard", async (t) => {
  const { playground, panel, before } = await openCompare(t);
  await playground.paste("Policies", renamed(before));
  await panel.waitFor();
  assert.deepEqual(
    (await playground.cells("Taints")).filter(([name]) => name === "virginia"),
    [
      ["virginia", "example.com/down:NoExecute", "gained"],
      ["virginia", "example.com/outage:NoExecute", "left behind: no policy manages it now"],
    ],
  );
  assert.match(await panel.innerText(), /checkout\s+virginia\s+example.com\/down:NoExecute\s+at once/);
  await panel.getByRole("button", { name: "example.com/down:NoExecute now added" }).press("Enter");
  assert.match(await playground.explanation("witness").innerText(), /adds example.com\/down:NoExecute/);
});

test("a workload with nowhere left to run is stranded", async (t) => {
  const { playground, panel, before } = await openCompare(t);
  const closing = `apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: closing }
spec:
  addOnConditions: [{ conditionType: Ready, operator: In, statusValues: ["True"] }]
  taints: [{ key: closed, effect: NoSchedule }]
`;
  const only = 'kind: Cluster\nmetadata: { name: a }\nstatus: { conditions: [{ type: Ready, status: "True" }] }\n';
  await playground.paste("Clusters", only);
  await playground.paste("Policies", `${before}---\n${closing}`);
  await panel.waitFor();
  const [[workload, change]] = await playground.cells("Placement");
  assert.match(workload, /checkout/);
  assert.equal(change, "stranded: now blocked from");
  assert.match(await panel.innerText(), /^Verdict: worse.*checkout\s+worse\s+stranded/s);
});

test("a taint past the work limit is not decided, and is not called equivalent", async (t) => {
  const { playground, panel } = await openCompare(t);
  const [{ spec, ...header }, ...removing] = undecidable;
  const redundant = { ...header, spec: { ...removing[0].spec, targetClusters: spec.targetClusters } };
  await playground.paste("Policies", JSON.stringify(removing));
  await panel.getByText("The present policies are kept").waitFor();
  await playground.paste("Policies", JSON.stringify([redundant, ...removing]));
  await panel.waitFor();
  assert.deepEqual(await playground.cells("Not decided within the work limit"), [["outage:NoSchedule"]]);
  assert.match(await panel.innerText(), /^On all possible clusters: not decided for 1 taint\./m);
});

test("before can be read, returned to and replaced, and each is undone", async (t) => {
  const { playground, panel, before } = await openCompare(t);
  const press = (name) => panel.getByRole("button", { name }).press("Enter");
  const undo = () => playground.status.getByRole("button", { name: "Undo" }).click();
  const shown = () => panel.locator("pre").innerText();
  const after = `# <img src=x>\n${renamed(before)}`;
  await playground.paste("Policies", after);
  await panel.locator("summary").press("Enter");
  assert.equal(await shown(), before);
  await press("Go back to before");
  assert.equal(await playground.text("Policies"), before);
  await undo();
  assert.equal(await playground.text("Policies"), after);
  await press("Keep the present as before");
  assert.equal(await shown(), after);
  assert.equal(await panel.getByRole("table").count(), 0);
  await undo();
  assert.equal(await shown(), before);
});

test("an error is pointed out on its side, and once for the clusters", async (t) => {
  const { playground, panel, before } = await openCompare(t);
  await playground.paste("Policies", before.replace("  taints:", "  <b>x</b>: 1\n  taints:"));
  assert.match(await panel.innerText(), /has 1 error, so this may not be the whole.*Policies, line 17:.*<b>x<\/b>/s);
  await panel.getByRole("button", { name: "Keep the present" }).click();
  await playground.paste("Policies", before);
  await playground.paste("Clusters", "a: [");
  assert.match(await panel.innerText(), /has 2 errors.*Before, line 17:.*Clusters, line 1:/s);
});

for (const colorScheme of ["light", "dark"]) {
  test(`${colorScheme}, 375 px: nothing overflows, and axe finds nothing`, async (t) => {
    const { playground, page, panel, before } = await openCompare(t, {
      colorScheme,
      viewport: { width: 375, height: 700 },
    });
    await playground.paste("Policies", `${widened(before)}---\na: [`);
    await panel.locator("summary").click();
    assert.equal(await panel.evaluate((element) => element.scrollWidth - element.clientWidth), 0);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
  });
}

const sample = (name) => readFileSync(new URL(`../samples/karmada/${name}`, import.meta.url), "utf8");

test("nor are they held against the opening example once that was edited", async (t) => {
  const playground = await open(t, { opening: true });
  await playground.paste("Policies", (await playground.text("Policies")).replace("[dublin]", "[dublin, oslo]"));
  await playground.show("Compare");
  await playground.panel("Compare").getByText("The present policies are kept").waitFor();
  await playground.show("Taints");
  await playground.paste("Policies", sample("get-policies.yaml"));
  await playground.show("Compare");
  await playground.panel("Compare").getByText("The present policies are kept").waitFor();
});

test("policies that are pasted over an example are not held against it", async (t) => {
  const { playground, panel } = await openCompare(t);
  await playground.show("Taints");
  await playground.paste("Policies", sample("get-policies.yaml"));
  await playground.show("Compare");
  assert.match(await panel.innerText(), /^The present policies are kept/);
});

test("an eviction that is put off or cancelled is listed", async (t) => {
  const { playground, panel, before } = await openCompare(t);
  for (const [after, now, verdict] of [
    [before.replaceAll("300", "900"), "after 900s", /1 eviction put off/],
    [before.replace(/,\s+"tolerationSeconds": 300/, ""), "cancelled", /1 eviction cancelled/],
  ]) {
    await playground.paste("Policies", after);
    assert.match(await panel.innerText(), verdict);
    assert.deepEqual(await playground.cells("Evictions put off or cancelled"), [
      ["resourcebinding/shop/checkout", "virginia", "after 300s", now],
    ]);
  }
});

test("a workload that is evicted with nowhere to go is down", async (t) => {
  const { playground, panel } = await openCompare(t);
  const pod = (tolerations) =>
    `{ kind: Pod, metadata: { name: p }, spec: { nodeName: n1, tolerations: [${tolerations}] } }`;
  await playground.paste(
    "Clusters",
    "{ kind: Node, metadata: { name: n1 }, spec: { taints: [{ key: k, effect: NoExecute }] } }",
  );
  await playground.paste("Policies", pod("{ operator: Exists }"));
  await panel.getByText("The present policies are kept").waitFor();
  await playground.paste("Policies", pod("{ operator: Exists, effect: NoExecute, tolerationSeconds: 5 }"));
  assert.match(await panel.innerText(), /pod\/p\s+worse\s+down.*with nowhere else to go/s);
});

test("no caveat is printed where it does not apply", async (t) => {
  const { playground, panel, before } = await openCompare(t);
  await playground.paste("Policies", before.replace('["True"]', "[True]"));
  assert.doesNotMatch(await panel.innerText(), /is refused/);
  await playground.turnFailover("off");
  assert.match(await panel.innerText(), /Failover feature gate is off/);
  await playground.paste("Policies", "{ kind: Pod, metadata: { name: other }, spec: {} }");
  assert.doesNotMatch(await panel.innerText(), /Failover/);
});

test("“and N more” shows the rest of the names", async (t) => {
  const { playground, panel } = await openCompare(t);
  const nodes = ["a", "b", "c", "d", "e", "f"].map((name) => ({ kind: "Node", metadata: { name } }));
  await playground.paste("Clusters", JSON.stringify(nodes));
  await playground.paste("Policies", "{ kind: Pod, metadata: { name: p }, spec: {} }");
  await panel.getByText("The present policies are kept").waitFor();
  await playground.paste("Policies", "{ kind: Pod, metadata: { name: p }, spec: { nodeSelector: { a: b } } }");
  await panel.getByRole("table", { name: "Placement" }).getByRole("button", { name: "and 2 more" }).click();
  assert.equal((await playground.cells("Placement"))[0][2], "a, b, c, d, e, f show fewer");
});
