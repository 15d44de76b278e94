// Drains, incidents together, remedies and switches in the Outage view.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { whatIf } from "kubetaint";
import { budget, deployment, nodes, object } from "../support/manifests.mjs";
import { documents, given, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const press = async (playground, name) => {
  await playground.panel("Outage").getByRole("button", { name, exact: true }).last().press("Enter");
  await playground.panel("Outage").waitFor();
};
const entries = async (playground, name) => {
  await playground.panel("Outage").waitFor();
  return playground.panel("Outage").getByRole("list", { name, exact: true }).getByRole("listitem").allInnerTexts();
};

const NAMES = ["a", "b", "c"].map((end) => `gke-production-europe-west1-general-pool-8f3a2c1d-${end}`);
const pod = object(
  "v1",
  "Pod",
  "db-0",
  { nodeName: NAMES[1], containers: [{ name: "main" }] },
  {
    labels: { app: "db" },
    ownerReferences: [{ apiVersion: "apps/v1", kind: "Deployment", name: "db", controller: true }],
  },
);
const GUARDED = [
  documents(...nodes(NAMES.join(" "))),
  documents(
    deployment("db", 1),
    { ...pod, status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] } },
    budget("db", { minAvailable: 1 }),
  ),
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
]) {
  test(`${colorScheme}, ${width} px: by keyboard, an upgrade stops at a budget, and a remedy lets it finish`, async (t) => {
    const playground = await open(t, { texts: GUARDED, tab: "Outage", colorScheme, viewport: { width, height: 800 } });
    const { page } = playground;
    await playground.pickOnly(...NAMES);
    await press(playground, "are drained");
    await playground.panel("Outage").getByLabel("Fresh nodes").selectOption("before");
    const { drain } = whatIf(GUARDED, [{ type: "drain", targets: { names: NAMES }, replace: "before" }]);
    assert.deepEqual(
      drain.map(({ left }) => left.length > 0),
      [false, true, false],
    );
    assert.match((await entries(playground, "Drain")).join("\n"), /blocked\s+\S+-b\s.*budget/s);

    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
    for (const box of [
      page.locator("html"),
      playground.panel("Outage"),
      ...(await page.locator(".outage .chip").all()),
    ])
      assert.equal(await box.evaluate((element) => element.scrollWidth - element.clientWidth), 0);

    await press(playground, /^Apply to db/);
    await playground.status.getByText("Applied to db").waitFor();
    assert.doesNotMatch((await entries(playground, "Drain")).join(), /blocked/);
  });
}

test("the chart shows the replicas that serve, and for how long none does", async (t) => {
  const playground = await open(t, { opening: true });
  const web = playground.panel("Outage").getByRole("listitem").filter({ hasText: "deployment/shop/web" });
  assert.match(
    await web.getByRole("img").getAttribute("aria-label"),
    /^Serving: (\d), then 0 for 120s or more, then \1$/,
  );
});

test("a second incident joins the first, survives a reload, and can be removed", async (t) => {
  const playground = await open(t, { opening: true });
  const web = async () => (await entries(playground, "Apps")).find((text) => text.includes("shop/web"));
  await press(playground, "and also…");
  await press(playground, "tokyo");
  await press(playground, "are cordoned");
  assert.match(await web(), /^down/);
  await playground.page.reload();
  assert.match(await web(), /^down/);
  await press(playground, "Remove incident 2");
  assert.match(await web(), /^interrupted/);
});

test("a switch is on, off or unknown, and a paste does not inherit the example's", async (t) => {
  const playground = await open(t, { opening: true, texts: [given("clusters"), given("live-apps")] });
  const { page } = playground;
  await playground.pickOnly("alpha");
  const seen = [];
  for (const value of ["on", "off", "unknown"]) {
    await page.getByRole("button", { name: /^Switches/ }).click();
    if (value === "on") assert.equal(await page.getByRole("radio", { name: "unknown", checked: true }).count(), 3);
    for (const radio of await page.getByRole("radio", { name: value, exact: true }).all()) await radio.check();
    await page.keyboard.press("Escape");
    seen.push((await entries(playground, "Apps")).find((text) => text.includes("shop/pay")).split(/\s/)[0]);
  }
  assert.deepEqual(seen, ["interrupted", "down", "down"]);
});

test("a condition with a space in it is refused", async (t) => {
  const playground = await open(t, { opening: true });
  await press(playground, "report a condition");
  const box = playground.panel("Outage").getByLabel("Condition", { exact: true });
  await box.fill("Not Ready");
  await box.press("Enter");
  await playground.status.getByText("one word").waitFor();
  assert.equal(await box.inputValue(), "Ready");
});

test("a remedy that empties a map keeps the comments in it", async (t) => {
  const app = `kind: Deployment
metadata: { name: one }
spec:
  selector: { matchLabels: { app: one } }
  template:
    metadata: { labels: { app: one } }
    spec:
      nodeSelector:
        # Bound to a licence.
        kubernetes.io/hostname: a # For now.
      containers: [{ name: main }]
`;
  const playground = await open(t, { texts: [documents(...nodes("a b")), app], tab: "Outage" });
  await playground.pickOnly("a");
  await press(playground, /^Apply to one: only prefer/i);
  await playground.status.getByText("Applied to one").waitFor();
  assert.match(await playground.text("Policies"), /nodeSelector:\s+# Bound to a licence.\s+\{\} # For now/);
});
