import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, before } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { launch } from "./chromium.mjs";

export const DIST = new URL("../../www/dist/", import.meta.url);
const SUB_PATH = "/some/sub-path/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const documents = (...objects) => objects.map((object) => JSON.stringify(object)).join("\n---\n");
export const given = (name) => readFileSync(new URL(`../cases/playground/${name}.yaml`, import.meta.url), "utf8");

const SWITCHES = {
  failover: true,
  allowNoExecute: true,
  evictOnNoExecute: true,
  allowPreferNoSchedule: false,
  comparisonOperators: false,
};
const fragmentOf = (work) =>
  `#v1.${deflateSync(JSON.stringify({ switches: SWITCHES, outage: [], tab: "Timeline", ...work })).toString("base64url")}`;

/** Serves the built page on loopback, under a sub-path only, so that an absolute URL in it fails. */
export async function serve(folder = DIST, subPath = SUB_PATH) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(subPath.length) || "index.html";
    const body = pathname.startsWith(subPath) && (await readFile(new URL(`./${name}`, folder)).catch(() => undefined));
    if (body) response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    folder,
    url: `http://127.0.0.1:${server.address().port}${subPath}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** The page, driven by the names and roles that its users see. */
export class Playground {
  /** Console errors and warnings, uncaught errors, and requests for anything but the page's own files. */
  faults = [];

  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.on("pageerror", (error) => this.faults.push(`uncaught: ${error.message}`));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) this.faults.push(`console: ${message.text()}`);
    });
    page.context().on("request", (request) => {
      const ownFile = request.method() === "GET" && request.url().startsWith(url) && !request.url().includes("?");
      if (!ownFile) this.faults.push(`request: ${request.method()} ${request.url()}`);
    });
  }

  async load(work) {
    await this.page.goto(this.url + (work ? fragmentOf(work) : ""));
    await this.settled();
  }

  /** Waits until the results are those of the text in the editors. */
  settled() {
    return this.page.locator('kubetaint-view[aria-busy="false"]').waitFor();
  }

  /** Presses a button of the toolbar, and then one in its menu. */
  async choose(menu, name) {
    await this.page.locator("#toolbar").getByRole("button", { name: menu, exact: true }).click();
    await this.page.locator(".menu:popover-open").getByRole("button", { name }).click();
  }

  /** The panel of one of the page's own tabs, once it shows the answer. */
  panel(tab) {
    return this.page.locator(`section[slot="${tab}"][aria-busy="false"]`);
  }

  /** Leaves only these places picked under Outage. */
  async pickOnly(...names) {
    const where = this.panel("Outage").getByRole("group", { name: "Where" });
    await where.waitFor();
    const picked = await where.getByRole("button", { pressed: true }).allTextContents();
    for (const name of [...names, ...picked].filter((own) => names.includes(own) !== picked.includes(own)))
      await where.getByRole("button", { name, exact: true }).press("Enter");
    await where.waitFor();
  }

  async turnFailover(value) {
    await this.page.getByRole("button", { name: /^Switches/ }).click();
    await this.page
      .getByRole("group", { name: /Failover=true/ })
      .getByLabel(value, { exact: true })
      .check();
    await this.page.keyboard.press("Escape");
  }

  /** The link that Share makes, and the work in it. */
  async share() {
    await this.page.getByRole("button", { name: "Share", exact: true }).click();
    const link = await this.page.getByRole("dialog").getByRole("textbox").inputValue();
    await this.page.keyboard.press("Escape");
    return { link, work: JSON.parse(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url"))) };
  }

  editor(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /** Replaces an editor's text through the clipboard, without waiting for the results. */
  async startPaste(name, text) {
    await this.editor(name).focus();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press(text === "" ? "Delete" : "ControlOrMeta+v");
  }

  async paste(name, text) {
    await this.startPaste(name, text);
    await this.settled();
  }

  /** Each row's name, with the taints that the column of that heading lists. */
  async column(heading) {
    const at = (await this.page.locator("thead th").allTextContents()).map((text) => text.trim()).indexOf(heading);
    assert.notEqual(at, -1, `the table has no column "${heading}"`);
    const entries = await this.page
      .locator("tr:has(th[scope=row])")
      .evaluateAll(
        (rows, cell) =>
          rows.map((row) => [
            row.querySelector("button").textContent,
            [...row.cells[cell].querySelectorAll("code")].map((code) => code.textContent),
          ]),
        at,
      );
    return Object.fromEntries(entries);
  }

  explanation(name) {
    return this.page.getByRole("region", { name: `Explanation for ${name}` });
  }

  async explain(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    return this.explanation(name).innerText();
  }

  show(tab) {
    return this.page.getByRole("group", { name: "Result" }).getByRole("button", { name: tab }).click();
  }

  /** The text of each cell of a table's body, row by row. */
  cells(table) {
    return this.page
      .getByRole("table", { name: table })
      .locator("tbody tr")
      .evaluateAll((rows) =>
        // biome-ignore lint/performance/useDomNodeTextContent: the text as laid out is what users read
        rows.map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, " ").trim())),
      );
  }

  async explainPair(table, workload, target) {
    const row = this.page.getByRole("table", { name: table }).getByRole("row", { name: workload });
    await row.getByRole("button", { name: target, exact: true }).first().click();
    return this.explanation(`${workload} on ${target}`).innerText();
  }

  /** An editor's whole text, of which only a part may be drawn. It takes the focus. */
  async text(name) {
    await this.editor(name).focus();
    for (const key of ["ControlOrMeta+a", "ControlOrMeta+c"]) await this.page.keyboard.press(key);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The status line. */
  get status() {
    return this.page.locator("#status");
  }

  get diagnostics() {
    return this.page.getByRole("region", { name: "Diagnostics" });
  }
}

/**
 * Shares a browser and a server among a file's tests, and returns the function that opens the page for one.
 * A test whose page has any fault fails. `prepare` may give the folder of another page. The playground is put on
 * the example "A small fleet", unless it is to stay at its `opening` or to open a link to `work`. Then `texts` are
 * pasted into the editors, and `tab` is opened.
 */
export function sharePlayground(prepare = () => DIST) {
  let browser;
  let site;
  before(async () => {
    site = await serve(await prepare());
    browser = await launch();
  });
  after(async () => {
    site?.close();
    await browser?.close();
  });
  return async (
    t,
    { load = true, work, opening = site.folder !== DIST || !!work, texts = [], tab, ...options } = {},
  ) => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const playground = new Playground(await context.newPage(), site.url);
    t.after(async () => {
      await context.close();
      assert.deepEqual(playground.faults, []);
    });
    if (load) await playground.load(work);
    if (load && !opening) {
      await playground.choose("Examples", "A small fleet");
      await playground.page.keyboard.press("Escape");
      await playground.settled();
    }
    for (const [at, text] of texts.entries()) await playground.paste(["Clusters", "Policies"][at], text);
    if (tab) await playground.show(tab);
    return playground;
  };
}
