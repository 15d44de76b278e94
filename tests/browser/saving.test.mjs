import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Playground, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const KEY = "kubetaint.work";
const frozen = (name) => readFileSync(new URL(`../cases/formats/${name}`, import.meta.url), "utf8").trim();
const cluster = (name) =>
  `kind: Cluster\nmetadata: { name: ${name} }\nstatus: { conditions: [{ type: Ready, status: "True" }] }\n`;

async function names(playground) {
  await playground.settled();
  if (await playground.page.locator('section[slot="Outage"]').isVisible()) await playground.show("Taints");
  await playground.settled();
  return Object.keys(await playground.column("Taints"));
}
async function afterReload(playground) {
  await playground.page.reload();
  return names(playground);
}
/** Waits until the database holds the work. */
const saved = ({ page }) => page.waitForFunction((key) => JSON.parse(sessionStorage.getItem(key))?.record, KEY);

/** Stores a bookmark and a record as an earlier visit would have, from a page of the same origin. */
async function plant({ page, url }, bookmark, record) {
  await page.goto(url);
  await page.evaluate(
    (planted) =>
      new Promise((resolve) => {
        localStorage.setItem(planted.key, planted.bookmark);
        const opening = indexedDB.open("kubetaint");
        opening.onupgradeneeded = () => opening.result.createObjectStore("work").put(planted.record, "1-a");
        opening.onsuccess = resolve;
      }),
    { key: KEY, bookmark, record },
  );
  await page.reload();
}

/** A link has the settings as they are, and the texts trimmed. */
async function shownWork(playground) {
  const { work } = await playground.share();
  const [clusters, policies] = [await playground.text("Clusters"), await playground.text("Policies")];
  await playground.show("Compare");
  return { ...work, clusters, policies, before: await playground.panel("Compare").locator("pre").textContent() };
}

test("every field survives a reload", async (t) => {
  const playground = await open(t, { load: false });
  await playground.page.goto(playground.url + frozen("share-1.txt"));
  await saved(playground);
  assert.equal(playground.page.url(), playground.url);
  await playground.page.reload();
  assert.deepEqual(await shownWork(playground), JSON.parse(frozen("share-1.json")));
});

test("a reload shows the saved work first, and loads the wasm once", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.paste("Clusters", cluster("mine"));
  await saved(playground);
  await page.addInitScript(() => {
    const note = () => {
      window.firstText ||= document.querySelector("#clusters [role=textbox]")?.textContent;
    };
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  let loads = 0;
  page.context().on("request", (request) => {
    if (request.url().endsWith(".wasm")) loads++;
  });
  assert.deepEqual(await afterReload(playground), ["mine"]);
  assert.match(await page.evaluate("firstText"), /name: mine/);
  assert.equal(loads, 1);
});

test("work saved as version 1 opens whole", async (t) => {
  const playground = await open(t, { load: false });
  const work = JSON.parse(frozen("share-1.json"));
  await plant(playground, '{"version":1,"record":"1-a"}', { version: 1, savedAt: 1, work });
  assert.deepEqual(await shownWork(playground), work);
});

test("the earlier work of version 1 is among the recent", async (t) => {
  const playground = await open(t, { load: false });
  const work = JSON.parse(frozen("share-1.json"));
  const bookmark = { version: 1, whole: { ...work, clusters: cluster("later") }, earlier: "1-a", unedited: true };
  await plant(playground, JSON.stringify(bookmark), { version: 1, savedAt: 1, work });
  await playground.choose("Recent", /^virginia/);
  assert.equal(await playground.text("Clusters"), work.clusters);
});

test("10 MB survive, and so does an edit right before the reload", async (t) => {
  const playground = await open(t, { opening: true });
  const { page } = playground;
  const buffer = Buffer.from(`${`# ${"x".repeat(97)}\n`.repeat(100_000)}${cluster("big")}`);
  await page.locator("input[type=file]").setInputFiles({ name: "big.yaml", mimeType: "text/plain", buffer });
  await saved(playground);
  await playground.startPaste("Policies", cluster("late"));
  assert.deepEqual(await afterReload(playground), ["big", "late"]);
  assert.deepEqual(await afterReload(playground), ["big", "late"]);
});

test("each tab keeps its own work, and a new tab starts from the latest", async (t) => {
  const first = await open(t);
  await saved(first);
  await first.page.evaluate((key) => sessionStorage.removeItem(key), KEY);
  await first.paste("Clusters", cluster("one"));
  await saved(first);
  const second = new Playground(await first.page.context().newPage(), first.url);
  await second.load();
  assert.deepEqual(await names(second), ["one"]);
  for (let visit = 0; visit < 3; visit++) {
    const before = await second.page.evaluate((key) => JSON.parse(sessionStorage[key]).record, KEY);
    await second.paste("Clusters", cluster(`two-${visit}`));
    await second.page.waitForFunction(([key, id]) => JSON.parse(sessionStorage[key]).record !== id, [KEY, before]);
    assert.deepEqual(await afterReload(second), [`two-${visit}`]);
  }
  assert.deepEqual(await afterReload(first), ["one"]);
  assert.deepEqual(second.faults, []);
});

for (const [what, bookmark, record, message] of [
  ["a damaged bookmark", "{", {}, "could not be read"],
  ["a damaged record", '{"version":1,"record":"1-a"}', { version: 1, work: { clusters: 1 } }, "could not be read"],
  ["a newer record", '{"version":1,"record":"1-a"}', { version: 2 }, "from a newer kubetaint"],
]) {
  test(`${what} is reported, and saving goes on`, async (t) => {
    const playground = await open(t, { load: false });
    await plant(playground, bookmark, record);
    await playground.status.getByText(message).waitFor();
    assert.equal((await names(playground))[0], "dublin");
    await playground.paste("Clusters", cluster("mine"));
    assert.deepEqual(await afterReload(playground), ["mine"]);
  });
}

async function refusing(t, stores) {
  const playground = await open(t, { load: false });
  await playground.page.addInitScript((refused) => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of refused) Object.defineProperty(window, name, { get });
  }, stores);
  await playground.load();
  await playground.paste("Clusters", cluster("mine"));
  return playground;
}

test("with no database, small work still survives", async (t) => {
  assert.deepEqual(await afterReload(await refusing(t, ["indexedDB"])), ["mine"]);
});

test("with no storage at all, the page works and says so", async (t) => {
  const playground = await refusing(t, ["indexedDB", "localStorage", "sessionStorage"]);
  await playground.status.getByText("refuses to store your work").waitFor();
  assert.deepEqual(await names(playground), ["mine"]);
});

test("with 290 KB of work in two tabs, a reload of the second shows its own", async (t) => {
  const large = (name) => `${`# ${"x".repeat(97)}\n`.repeat(2900)}${cluster(name)}`;
  const first = await open(t, { texts: [large("one"), ""] });
  await saved(first);
  const second = new Playground(await first.page.context().newPage(), first.url);
  await second.load();
  assert.deepEqual(await names(second), ["one"]);
  await first.paste("Clusters", large("later"));
  assert.deepEqual(await afterReload(first), ["later"]);
  assert.deepEqual(await afterReload(second), ["one"]);
  await second.paste("Clusters", large("two"));
  await first.paste("Clusters", large("last"));
  assert.deepEqual([await afterReload(second), await afterReload(first)], [["two"], ["last"]]);
});
