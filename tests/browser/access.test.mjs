import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { DIST, usePlayground } from "../support/playground.mjs";

const open = usePlayground();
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
      assert.ok((await page.getByRole("heading", { name: "Evictions" }).boundingBox()).y < viewport.height - 40);
      await playground.explainPair("Where each may run", "shop/report", "worker-1");
      await inspect();
      await playground.show("Taints");
      await playground.paste("Policies", FAULTY);
      await playground.explain("virginia");
      await inspect();
    });
  }
}

test("the keyboard alone passes through both editors and opens an explanation", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const stops = [
    playground.editor("Clusters"),
    playground.editor("Policies"),
    page.getByRole("button", { name: "Taints" }),
    page.getByRole("button", { name: "Workloads" }),
    page.getByRole("searchbox"),
    page.getByRole("button", { name: "virginia" }),
  ];
  for (const stop of stops) {
    await page.keyboard.press("Tab");
    assert.ok(await stop.evaluate((element) => element.matches(":focus")), `${stop} has the focus`);
  }
  await page.keyboard.press("Enter");
  assert.match(await playground.explanation("virginia").innerText(), /outage/);
  assert.equal(await stops.at(-1).getAttribute("aria-expanded"), "true");
});

test("the page's JavaScript is under 200 KB gzipped", () => {
  const scripts = readdirSync(DIST, { recursive: true }).filter((name) => name.endsWith(".js"));
  const size = scripts.reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, DIST))).length, 0);
  assert.ok(size > 0 && size < 200_000, `${size} bytes`);
});
