// Serves a folder, and opens pages that must stay quiet and at home.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "../support/chromium.mjs";
import { serve } from "../support/playground.mjs";

const browser = await launch();
after(() => browser.close());

/** Gives the URL of the folder's index.html. */
export async function serveFolder(t, folder) {
  const { url, close } = await serve(pathToFileURL(`${folder}/`), "/");
  t.after(close);
  return `${url}index.html`;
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
