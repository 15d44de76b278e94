// The rows of `speed`, in Chromium.

import { once } from "node:events";
import { createServer } from "node:http";
import { build } from "esbuild";
import { root } from "../scripts/shell.mjs";
import { launch } from "../tests/support/chromium.mjs";
import { raceRows } from "./speed.mjs";

const ENTRY = `
  import { evaluate, init } from "./pkg/dist/inline.js";
  import { race } from "./bench/race.mjs";
  globalThis.run = async (row) => {
    await init();
    return race(evaluate, row, await (await fetch("/input")).text());
  };`;

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  const { outputFiles } = await build({ stdin: { contents: ENTRY, resolveDir: root }, bundle: true, write: false });
  /** @type {Buffer | undefined} */
  let input;
  const browser = await launch();
  const server = createServer((request, response) =>
    response.end(request.url === "/input" ? input : "<!doctype html>"),
  );
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${port}/`);
    await page.addScriptTag({ content: outputFiles[0]?.text });
    yield* raceRows(wanted, ({ form, parseOnly }, bytes) => {
      input = bytes;
      return page.evaluate(`run(${JSON.stringify({ form, parseOnly })})`);
    });
    yield [`Measured in Chromium ${browser.version()}`];
  } finally {
    await browser.close();
    server.close();
  }
}
