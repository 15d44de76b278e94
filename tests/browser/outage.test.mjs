import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import axe from "axe-core";
import { whatIf } from "kubetaint";
import { labelOf } from "kubetaint/wording";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

async function openOutage(t, options) {
  const playground = await open(t, { opening: true, ...options });
  const panel = playground.panel("Outage");
  await panel.waitFor();
  const texts = async (locator) => {
    await panel.waitFor();
    return (await locator.allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
  };
  return {
    playground,
    page: playground.page,
    panel,
    press: (name) => panel.locator(".outage").getByRole("button", { name, exact: true }).first().click(),
    /** Such as `down deployment/shop/ledger`. */
    outcomes: async () =>
      (await texts(panel.getByRole("list", { name: "Apps" }).getByRole("listitem"))).map(
        (text) => text.split(" serving")[0],
      ),
    side: (name) => texts(panel.getByRole("list", { name, exact: true }).getByRole("listitem")),
  };
}

const shop = (...pairs) => pairs.map((pair) => pair.replace(" ", " deployment/shop/"));

test("the page opens on an outage in which one app moves and one is lost", async (t) => {
  const { playground, panel, outcomes, side } = await openOutage(t);
  assert.deepEqual(await outcomes(), shop("down ledger", "interrupted web", "unaffected search"));
  assert.deepEqual([await side("From"), await side("To")], [["dublin 2 apps"], ["✕ nowhere ledger", "tokyo web"]]);
  assert.match(await panel.textContent(), /evicted after 120s.*2:30\s+dublin: eviction of \S*web\S* is done/s);
  assert.doesNotMatch(await playground.diagnostics.getByRole("status").innerText(), /error|warning/);
});

test("each place and each kind of incident gives the library's answer", async (t) => {
  const { playground, page, panel, press, outcomes } = await openOutage(t);
  await playground.paste(
    "Clusters",
    (await playground.text("Clusters")).replace("name: tokyo", "name: tokyo, labels: { tier: b }"),
  );
  const input = [await playground.text("Clusters"), await playground.text("Policies")];
  const type = async (label, text) => {
    await panel.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  const seen = new Set();
  for (const [act, incident] of [
    [() => press("tokyo"), { type: "down", targets: { names: ["dublin", "tokyo"] } }],
    [() => type("A name or a label", "tier=b"), { type: "down", targets: { selector: "tier=b" } }],
    [() => press("region=eu"), { type: "down", targets: { selector: "region=eu" } }],
    [() => press("are cordoned"), { type: "cordon", targets: { selector: "region=eu" } }],
    [
      () => press("get a taint"),
      { type: "taint", targets: { selector: "region=eu" }, specs: ["example.com/repair:NoExecute"] },
    ],
    [
      () => type("Taint", "a:NoSchedule"),
      { type: "taint", targets: { selector: "region=eu" }, specs: ["a:NoSchedule"] },
    ],
    [
      () => press("report a condition"),
      { type: "condition", targets: { selector: "region=eu" }, condition: "Ready", status: "False" },
    ],
  ]) {
    await act();
    const { apps } = whatIf(input, [incident], { karmada: { failover: true } });
    const expected = shop(...apps.map((app) => `${labelOf(app)} ${app.app.name}`));
    assert.deepEqual(await outcomes(), expected, JSON.stringify(incident));
    seen.add(expected.join());
  }
  assert.ok(seen.size >= 4);
  await type("A name or a label", "tier=c");
  assert.match(await panel.innerText(), /No app was checked.*No cluster or node matches/s);
});

test("one click lists the single points of failure, and another rehearses one", async (t) => {
  const { panel, press, outcomes } = await openOutage(t);
  await press("Single points of failure");
  const points = panel.getByRole("region", { name: "Single points of failure" });
  assert.match(
    await points.innerText(),
    /4 outages, tried on 3 apps: 1 takes an app down.*dublin\s+down deployment\/shop\/ledger/s,
  );
  await points.getByRole("button", { name: "oslo" }).click();
  assert.equal((await outcomes())[0], "reduced deployment/shop/search");
  await press("each region");
  assert.match(await points.innerText(), /3 outages/);
});

test("a row of Taints asks what if it goes down, and a reload keeps the question", async (t) => {
  const { playground, page, outcomes } = await openOutage(t);
  await playground.show("Taints");
  await page.getByRole("row", { name: "oslo" }).getByRole("button", { name: "what if this goes down?" }).click();
  assert.equal((await outcomes())[0], "reduced deployment/shop/search");
  await page.reload();
  assert.equal((await outcomes())[0], "reduced deployment/shop/search");
});

test("a paste gets an outage of its own, and a missing policy is offered", async (t) => {
  const { playground, panel, press, outcomes } = await openOutage(t);
  const policies = await playground.text("Policies");
  await playground.paste("Policies", policies.slice(0, policies.lastIndexOf("---")));
  assert.equal((await outcomes())[1], "down deployment/shop/web");
  await press("Add it to Policies");
  await playground.status.getByText("Added the policy").waitFor();
  assert.equal((await outcomes())[0], "down deployment/shop/ledger");
  await playground.paste("Clusters", read("samples/kubernetes/get-nodes.yaml"));
  await playground.paste("Policies", read("samples/kubernetes/get-workloads.yaml"));
  assert.match(
    await panel.getByRole("group", { name: "Where" }).locator("[aria-pressed=true]").innerText(),
    /^(worker|cp)-/,
  );
});

test("a link that was made from Timeline opens its steps under Outage", async (t) => {
  const playground = await open(t, { load: false });
  const work = { ...JSON.parse(read("cases/formats/share-1.json")), tab: "Timeline" };
  await playground.page.goto(`${playground.url}#v1.${deflateSync(JSON.stringify(work)).toString("base64url")}`);
  assert.equal(await playground.panel("Outage").getByLabel("Time of step 2").inputValue(), "1:30");
});

test("the keyboard alone picks a place and an incident, and lists the single points", async (t) => {
  const { page, panel, outcomes } = await openOutage(t);
  const tabTo = async (name) => {
    for (let stop = 0; stop < 40; stop++) {
      if ((await page.evaluate(() => document.activeElement.textContent.trim())) === name) return;
      await page.keyboard.press("Tab");
    }
    assert.fail(`the keyboard does not reach ${name}`);
  };
  for (const name of ["tokyo", "get a taint", "Single points of failure"]) {
    await tabTo(name);
    await page.keyboard.press("Enter");
    await panel.waitFor();
  }
  assert.deepEqual(await outcomes(), shop("down ledger", "down web", "reduced search"));
  assert.match(await panel.innerText(), /takes an app down/);
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1280, 375]) {
    test(`${colorScheme}, ${width} px: nothing overflows, and axe finds nothing`, async (t) => {
      const { page, panel, press } = await openOutage(t, { colorScheme, viewport: { width, height: 800 } });
      for (const name of ["region=eu", "report a condition", "Single points of failure"]) await press(name);
      await panel.waitFor();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
        [],
      );
      for (const box of [page.locator("html"), panel]) {
        assert.equal(await box.evaluate((element) => element.scrollWidth - element.clientWidth), 0);
      }
    });
  }
}

test("the timeline waits for an eviction that is hours away, and says when it cannot", async (t) => {
  const { playground, panel } = await openOutage(t);
  const policies = await playground.text("Policies");
  await playground.paste("Policies", policies.replace("tolerationSeconds: 120", "tolerationSeconds: 7200"));
  await panel.getByText(/eviction of \S*web\S* is done/).waitFor({ state: "attached" });
  assert.match(await panel.textContent(), /2:00:30\s+dublin: eviction of \S*web\S* is done/);
  await playground.paste("Policies", policies.replace("tolerationSeconds: 120", "tolerationSeconds: 999999"));
  await panel.getByText("It ends before the evictions above").waitFor();
});

test("on a stock Karmada, the suggested policy comes with its switches, and the focus stays", async (t) => {
  const { playground, page, panel } = await openOutage(t);
  const [clusters, policies] = [await playground.text("Clusters"), await playground.text("Policies")];
  await playground.choose("Examples", "A stock Karmada runs no policy");
  await playground.paste("Clusters", clusters);
  await playground.paste("Policies", policies.slice(0, policies.lastIndexOf("---")));
  await playground.show("Outage");
  await panel.getByRole("button", { name: "Add it to Policies, and turn those on" }).press("Enter");
  await panel.getByRole("heading", { name: /1 interrupted/ }).waitFor();
  assert.equal(await page.evaluate("document.activeElement.tagName"), "H2");
});

test("a list of names is taken, and a region gives way when the input has none", async (t) => {
  const { playground, panel, press } = await openOutage(t);
  const picked = panel.getByRole("group", { name: "Where" }).getByRole("button", { pressed: true });
  await panel.getByLabel("A name or a label").fill("oslo, tokyo");
  await panel.getByLabel("A name or a label").press("Enter");
  await panel.waitFor();
  assert.deepEqual(await picked.allTextContents(), ["dublin", "oslo", "tokyo"]);
  await press("region=eu");
  await playground.paste("Clusters", read("../examples/pending/cluster.yaml"));
  await picked.getByText("node-3").waitFor();
});

test("on a phone, the answer to a row low in a long table is in sight", async (t) => {
  const { playground, page, panel } = await openOutage(t);
  await page.setViewportSize({ width: 375, height: 667 });
  await playground.paste("Clusters", read("samples/kubernetes/get-nodes.yaml"));
  await playground.paste("Policies", read("samples/kubernetes/get-workloads.yaml"));
  await playground.show("Taints");
  await page.getByRole("button", { name: "what if this goes down?" }).last().click();
  await panel.waitFor();
  const { y } = await panel.getByRole("heading").first().boundingBox();
  assert.ok(y > 0 && y < 667, String(y));
});

test("an answer that comes while one types leaves the typing alone", async (t) => {
  const { panel } = await openOutage(t);
  const box = panel.getByLabel("A name or a label");
  await box.fill("osl");
  // A press that does not take the focus stands for one whose answer is slow.
  await panel.getByRole("button", { name: "Single points of failure" }).dispatchEvent("click");
  await panel.getByRole("button", { name: "Single points of failure", expanded: true }).waitFor();
  assert.equal(await box.inputValue(), "osl");
  await box.fill("oslo");
  await box.press("Enter");
  assert.equal(await box.inputValue(), "");
});
