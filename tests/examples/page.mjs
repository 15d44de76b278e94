// Serves a folder, and opens pages that must stay quiet and at home.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { launch } from "../support/chromium.mjs";

const browser = await launch();
after(() => browser.close());

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Gives the URL of the folder's index.html. */
export async function serveFolder(t, folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const body = await readFile(join(folder, pathname)).catch(() => undefined);
    const type = TYPES[extname(pathname)] ?? "text/plain";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/index.html`;
}

export async function visit(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  const faults = [];
  const requests = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => console.error(`violated ${event.effectiveDirective}`));
  });
  await page.goto(url);
  const home = new URL(".", url).href;
  const waitFor = (locator, state) =>
    locator.waitFor({ state }).catch(async (error) => {
      assert.fail([error.message, ...faults, await page.locator("body").ariaSnapshot()].join("\n"));
    });
  return {
    page,
    /** The paths asked for, from the page's folder. */
    paths: () => requests.map((request) => request.replace(home, "")),
    /** The view's row that has all of `texts`. */
    row: (...texts) =>
      texts.reduce((rows, hasText) => rows.filter({ hasText }), page.locator("kubetaint-view").getByRole("row")),
    shows: (locator) => waitFor(locator.first(), "visible"),
    loses: (locator) => waitFor(locator.first(), "detached"),
    assertClean: () => assert.deepEqual([...faults, ...requests.filter((request) => !request.startsWith(home))], []),
  };
}
