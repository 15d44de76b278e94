// Nothing that was typed is lost, whatever replaces it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Playground, sharePlayground } from "../support/playground.mjs";
import { random } from "../support/random.mjs";

const open = sharePlayground();
const LINK = readFileSync(new URL("../cases/formats/share-1.txt", import.meta.url), "utf8").trim();
const cluster = (name) => `kind: Cluster\nmetadata: { name: ${name} }\n`;

/** Each acts on the last of the open tabs, and waits for no saving. */
class Visit {
  /** The names in every text that was typed or opened. */
  typed = [];

  constructor(first) {
    this.tabs = [first];
  }

  get tab() {
    return this.tabs.at(-1);
  }

  #fresh() {
    this.typed.push(`mine-${this.typed.length}`);
    return this.typed.at(-1);
  }

  async paste() {
    const name = this.#fresh();
    await this.tab.startPaste("Clusters", cluster(name));
    await this.tab.editor("Clusters").getByText(name).waitFor();
  }

  async edit() {
    await this.tab.editor("Policies").press("ControlOrMeta+Home");
    await this.tab.page.keyboard.insertText(`# name: ${this.#fresh()}\n`);
  }

  example() {
    return this.tab.choose("Examples", "Removal wins over adding");
  }

  async open() {
    const name = this.#fresh();
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(cluster(name)) };
    await this.tab.page.locator("input[type=file]").setInputFiles(file);
    await this.tab.status.getByText(name).waitFor();
  }

  async link() {
    await this.tab.page.goto(this.tab.url + LINK);
    await this.tab.page.waitForURL(this.tab.url);
  }

  compare() {
    return this.tab.show("Compare");
  }

  async reload() {
    await this.tab.page.reload();
    await this.tab.editor("Clusters").waitFor();
  }

  async secondTab() {
    this.tabs.push(new Playground(await this.tab.page.context().newPage(), this.tab.url));
    await this.tab.load();
  }

  async otherTab() {
    this.tabs.unshift(this.tabs.pop());
    await this.tab.page.bringToFront();
  }

  async close() {
    if (this.tabs.length === 1) return;
    const { page } = this.tabs.pop();
    await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  }

  /** The texts that each entry of the recent work brings back, in a tab that is opened once the others have gone. */
  async recent() {
    await this.secondTab();
    await this.otherTab();
    while (this.tabs.length > 1) await this.close();
    const { page } = this.tab;
    const [menu, entries] = [page.getByRole("button", { name: "Recent" }), page.locator(".menu:popover-open button")];
    const list = async () => {
      await menu.click();
      await page.locator(".menu:popover-open").getByText(/kept/i).waitFor();
    };
    await list();
    const [count, texts] = [await entries.count(), []];
    await page.keyboard.press("Escape");
    // What is brought back comes first, so the oldest is always one that is yet to be seen.
    for (let seen = 0; seen < count; seen++) {
      await list();
      assert.match(await entries.last().textContent(), /\d:\d\d:\d\d|On the page now/);
      await entries.last().click();
      texts.push(await this.tab.text("Clusters"), await this.tab.text("Policies"));
    }
    return texts.join("\n");
  }
}

async function play(t, actions) {
  const visit = new Visit(await open(t, { opening: true }));
  for (const action of actions) await visit[action]();
  const texts = await visit.recent();
  assert.ok(visit.typed.length > 0);
  assert.deepEqual(
    visit.typed.filter((name) => !new RegExp(`${name}\\b`).test(texts)),
    [],
    actions.join(),
  );
}

for (const [story, actions] of Object.entries({
  "a file is opened": ["paste", "open", "open"],
  "the opening example is edited, and another is loaded": ["edit", "example", "edit", "example"],
  "a link is opened, and then Compare": ["paste", "link", "compare", "example"],
  "a second tab is reloaded": ["paste", "secondTab", "paste", "example", "reload", "paste", "reload"],
  "a tab is closed while another is open": ["secondTab", "paste", "close", "paste"],
})) {
  test(`no work is lost when ${story}`, (t) => play(t, actions));
}

const ACTIONS = [
  "paste",
  "paste",
  "edit",
  "example",
  "open",
  "link",
  "compare",
  "reload",
  "secondTab",
  "otherTab",
  "close",
];
for (const seed of [1, 2, 3]) {
  test(`no work is lost in random sequence ${seed}`, (t) => {
    const { pick } = random(seed);
    return play(t, ["paste", ...Array.from({ length: 12 }, () => pick(ACTIONS))]);
  });
}

test("a second tab that was not touched keeps its text when it is reloaded", async (t) => {
  const visit = new Visit(await open(t, { opening: true }));
  const isSaved = (name) =>
    visit.tab.page.evaluate(async (wanted) => {
      const settled = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const { record } = JSON.parse(localStorage["kubetaint.work"] ?? "{}");
      const store = record && (await settled(indexedDB.open("kubetaint"))).transaction("work").objectStore("work");
      return store && (await settled(store.get(record))).work.clusters.includes(wanted);
    }, name);
  async function saved(name) {
    while (!(await isSaved(name))) await visit.tab.page.waitForTimeout(100);
  }
  await visit.paste();
  await saved("mine-0");
  for (const action of ["secondTab", "otherTab", "paste"]) await visit[action]();
  await saved("mine-1");
  for (const action of ["otherTab", "reload"]) await visit[action]();
  assert.match(await visit.tab.text("Clusters"), /mine-0/);
});

test("repeats do not push older work out", async (t) => {
  const visit = new Visit(await open(t, { opening: true }));
  for (const action of ["paste", "example"]) await visit[action]();
  await visit.tab.page.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const store = (await settled(indexedDB.open("kubetaint"))).transaction("work", "readwrite").objectStore("work");
    const { version, work } = (await settled(store.getAll())).at(-1);
    const repeat = { version, savedAt: Date.now(), work: { ...work, clusters: "# again" } };
    await Promise.all(Array.from({ length: 120 }, (_, count) => settled(store.put(repeat, `${Date.now()}-${count}`))));
  });
  for (const action of ["paste", "example"]) await visit[action]();
  assert.match(await visit.recent(), /mine-0/);
});
