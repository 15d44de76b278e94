// The playground's main paths in a stock Firefox, through WebDriver BiDi.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { findOnPath } from "../../scripts/chromium.mjs";
import { serve } from "../support/playground.mjs";

const NODE = "{kind: Node, metadata: {name: mine}, spec: {taints: [{key: gpu, effect: NoSchedule}]}}";

let browser;
let site;
before(async () => {
  const executablePath = findOnPath(["firefox-esr", "firefox"]);
  assert.ok(executablePath, "Put Firefox on PATH. On Debian, it is the package firefox-esr.");
  site = await serve();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 900 },
  });
});
after(async () => {
  site?.close();
  await browser?.close();
});

/** Runs in the page: the first element in sight, in any shadow tree, whose text matches. */
function find(selector, pattern) {
  const within = (root) =>
    [...root.querySelectorAll("*")].flatMap((own) => [own, ...(own.shadowRoot ? within(own.shadowRoot) : [])]);
  const text = (own) =>
    (own.ariaLabel && own.matches("button") ? own.ariaLabel : own.textContent).replace(/\s+/g, " ").trim();
  return within(document).find(
    (own) => own.matches(selector) && own.checkVisibility() && new RegExp(pattern).test(text(own)),
  );
}

async function open(t, fragment = "") {
  const context = await browser.createBrowserContext();
  const [page, errors] = [await context.newPage(), []];
  page.on("pageerror", ({ message }) => errors.push(message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(site.url + fragment);
  const sees = (selector, { source }) => page.waitForFunction(find, { polling: 50 }, selector, source);
  const press = async (pattern, selector = "button") => (await sees(selector, pattern)).click();
  async function type(editor, text) {
    await (await page.waitForSelector(`#${editor} [role=textbox]`)).focus();
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type(text);
  }
  return { page, sees, press, type };
}

test("an outage is rehearsed, with its timeline and its single points of failure", async (t) => {
  const { sees, press } = await open(t);
  await sees("h2", /1 down, 1 interrupted, 1 unaffected/);
  await sees(".lane", /Eviction in 1:00/);
  await press(/^tokyo$/);
  await sees("h2", /2 down, 1 reduced/);
  await press(/^Single points/);
  await sees(".outage-points li", /^dublin down/);
});

test("typed text gives its taints, a flip is made and undone, and a remedy lets a pod in", async (t) => {
  const { sees, press, type } = await open(t);
  await type("clusters", NODE);
  await type("policies", "{kind: Pod, metadata: {name: p}, spec: {}}");
  await press(/^Taints$/);
  await press(/^mine$/);
  await press(/^True$/, "[aria-label=DiskPressure] button");
  await sees("tr.target", /disk-pressure/);
  await press(/^Undo in Clusters$/);
  await sees("tr.target", /^(?!.*disk-pressure).*gpu:NoSchedule/);
  await press(/^Workloads$/);
  await press(/^mine$/, ".pick");
  await press(/^Apply$/);
  await sees(".placement", /: can be placed there/);
});

test("work outlasts an example and a reload, and a link carries it", async (t) => {
  const { page, sees, press, type } = await open(t);
  await type("clusters", NODE);
  await press(/^Examples$/);
  await press(/^A renamed taint/);
  await sees(".compare td", /left behind/);
  await page.reload();
  await press(/^Recent$/);
  await press(/^mine/);
  await press(/^Policy grid$/);
  await sees(".grid h2", /Policy outage/);
  await press(/^Taints$/);
  await press(/^Share$/);
  const link = await (await page.waitForSelector("dialog textarea")).evaluate(({ value }) => value);
  await (await open(t, new URL(link).hash)).sees("tr.target", /^mine.*gpu:NoSchedule/);
});

test("a node is drained, with a chart of what serves, and a remedy is applied", async (t) => {
  const { page, sees, press, type } = await open(t);
  const node = (name) =>
    `{kind: Node, metadata: {name: ${name}}, status: {conditions: [{type: Ready, status: "True"}]}}`;
  await type("clusters", `[${node("one")}, ${node("two")}]`);
  await type(
    "policies",
    "{kind: Deployment, metadata: {name: web}, spec: {replicas: 1, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a}]}}}}",
  );
  await sees("h2", /^1 app/);
  await press(/^are drained$/);
  await sees("[aria-label=Drain] li", /^drained/);
  assert.ok(await page.$eval(".serving span", (stage) => stage.offsetWidth > 0));
  await press(/^Apply to web/);
  await sees("h2", /1 app: 1 moves/);
});
