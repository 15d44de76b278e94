import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();

async function openEditor(t, policies, options) {
  const playground = await open(t, options);
  const { page } = playground;
  await playground.paste("Policies", policies);
  await page.locator("#policies [aria-keyshortcuts]").waitFor();
  const option = (name) => page.getByRole("listbox", { name: "Completions" }).getByRole("option", { name });
  async function highlight(name) {
    await page
      .locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)", { has: option(name) })
      .waitFor();
    while ((await option(name).getAttribute("aria-selected")) !== "true") await page.keyboard.press("ArrowDown");
  }
  return { playground, page, option, highlight };
}

test("a whole policy is written by keyboard, and takes effect", async (t) => {
  const { playground, page, highlight } = await openEditor(t, "");
  await page.keyboard.type("Clu");
  await highlight("ClusterTaintPolicy");
  await page.keyboard.press("Enter");
  await playground.settled();
  assert.ok((await playground.column("Taints")).virginia.includes("example.com/not-ready:NoSchedule"));
});

test("the condition types of the user's clusters are offered, as text", async (t) => {
  const { playground, page, option } = await openEditor(t, "spec:\n  addOnConditions:\n    - conditionType:");
  await playground.paste("Clusters", 'conditions: [{ type: "<b>Dns</b>", status: "True" }]');
  await playground.editor("Policies").focus();
  await page.keyboard.type(" ");
  await option("<b>Dns</b>").click();
  assert.match(await playground.text("Policies"), /conditionType: "<b>Dns<\/b>"$/);
});

test("with a list open, Enter starts a line and Tab leaves the editor", async (t) => {
  const { playground, page, option } = await openEditor(t, "");
  await page.keyboard.type("sp");
  await option("spec").waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.type("me");
  await option("metadata").waitFor();
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#policies :focus").count(), 0);
  assert.equal(await playground.text("Policies"), "sp\nme");
});

for (const colorScheme of ["light", "dark"]) {
  test(`${colorScheme}: help comes by F1, by pointer and with a choice, and axe finds nothing`, async (t) => {
    const { page, highlight } = await openEditor(t, "spec:\n  addOnConditions:\n    - operator: NotIn", {
      colorScheme,
    });
    await page.evaluate(axe.source);
    async function inspect() {
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
        [],
      );
    }
    const tooltip = page.getByRole("tooltip");
    await page.keyboard.press("F1");
    assert.match(await tooltip.innerText(), /^NotIn\s+.*An absent condition does not match/);
    await inspect();
    await page.keyboard.press("Escape");
    await tooltip.waitFor({ state: "detached" });
    await page.locator("#policies").getByText("addOnConditions").hover();
    assert.match(await tooltip.innerText(), /^addOnConditions\s+When all of these match/);
    await page.keyboard.press("Enter");
    await page.keyboard.type("stat");
    await highlight("statusValues");
    await page.getByText("a bare True or False is a boolean").waitFor();
    await inspect();
  });
}
