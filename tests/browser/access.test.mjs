import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { DIST, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const FAULTY = `apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: outage }
spec:
  addOnConditions: [{ conditionType: Ready, operator: In, statusValues: [False] }]
  taints: [{ key: example.com/${"long".repeat(15)}, effect: PreferNoSchedule }]
`;

for (const colorScheme of ["light", "dark"]) {
  for (const viewport of [
    { width: 1280, height: 720 },
    { width: 375, height: 667 },
  ]) {
    test(`${colorScheme}, ${viewport.width} px: input and result come first, nothing overflows, axe finds nothing`, async (t) => {
      const playground = await open(t, { colorScheme, viewport });
      const { page } = playground;
      for (const part of [
        playground.editor("Clusters"),
        playground.editor("Policies"),
        page.getByRole("rowheader").first(),
      ]) {
        assert.ok((await part.boundingBox()).y < viewport.height - 40);
      }
      await page.evaluate(axe.source);
      const inspect = async () => {
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        assert.deepEqual(
          violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
          [],
        );
        const overflow = (element) => element.scrollWidth - element.clientWidth;
        for (const box of ["html", ".rows", ".diagnostics ul"])
          assert.equal(await page.locator(box).evaluate(overflow), 0, box);
      };
      await inspect();
      await playground.show("Workloads");
      assert.ok((await page.getByRole("heading", { name: "Pending" }).boundingBox()).y < viewport.height - 40);
      await playground.explainPair("Where each may run", "shop/report", "worker-1");
      await inspect();
      await playground.show("Taints");
      await playground.paste("Policies", FAULTY);
      await playground.explain("virginia");
      await page.getByRole("radio", { name: "Unknown" }).click();
      await playground.status.getByText("is now Unknown").waitFor();
      await playground.settled();
      await inspect();
    });
  }
}

test("the keyboard alone passes through both editors and opens an explanation", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const stops = [
    playground.editor("Clusters"),
    ...["Undo in Policies", "Redo in Policies"].map((name) => page.getByRole("button", { name })),
    playground.editor("Policies"),
    page.getByRole("button", { name: "Taints" }).first(),
    ...["Workloads", "Outage", "Policy grid", "Compare"].map((name) => page.getByRole("button", { name })),
    page.getByRole("searchbox"),
    page.getByRole("columnheader", { name: "Name" }).getByRole("button"),
    page.getByRole("columnheader", { name: "Taints" }).getByRole("button"),
    page.getByRole("button", { name: "virginia" }),
  ];
  await stops[0].focus();
  for (const stop of stops.slice(1)) {
    await page.keyboard.press("Tab");
    assert.ok(await stop.evaluate((element) => element.matches(":focus")), `${stop} has the focus`);
  }
  await page.keyboard.press("Enter");
  assert.match(await playground.explanation("virginia").innerText(), /outage/);
  assert.equal(await stops.at(-1).getAttribute("aria-expanded"), "true");
});

// The wasm has its own ceiling, in tests/package/size.test.mjs. This counts the YAML editor, which loads after the
// first answer, to try its remedies.
test("the page's first load is at most 250,000 bytes gzipped, beside the wasm", async (t) => {
  const playground = await open(t, { load: false });
  const names = new Set();
  playground.page
    .context()
    .on("request", (request) => names.add(request.url().slice(playground.url.length) || "index.html"));
  await playground.load();
  await playground.panel("Outage").waitFor();
  for (const part of [/\.wasm$/, /worker.*\.js$/])
    assert.ok(
      [...names].some((name) => part.test(name)),
      `${part} was counted`,
    );
  const own = [...names].filter((name) => !name.endsWith(".wasm"));
  const size = own.reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, DIST))).length, 0);
  t.diagnostic(`${size} bytes gzipped`);
  assert.ok(size <= 250_000, `${size} bytes`);
});

test("five tabs share one line at 375 px", async (t) => {
  const { page } = await open(t, { viewport: { width: 375, height: 667 } });
  await page.evaluate(`document.querySelector("kubetaint-view").tabs = ["Outage", "Policy grid", "Compare"]`);
  const tabs = page.getByRole("group", { name: "Result" }).getByRole("button");
  const tops = await tabs.evaluateAll((all) => all.map(({ offsetTop }) => offsetTop));
  assert.deepEqual(tops, Array(5).fill(tops[0]));
});
