import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "../support/chromium.mjs";
import { root } from "../support/command.mjs";
import { POLICIES, policy } from "./api.mjs";

const PAGE = '<!doctype html><script type="importmap">{"imports":{"kubetaint":"/index.js"}}</script>';

for (const entry of ["index", "inline"]) {
  test(`the handler runs in Chromium over a fleet of the ${entry} entry`, async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill(
        pathname === "/" ? { contentType: "text/html", body: PAGE } : { path: `${root}pkg/dist${pathname}` },
      );
    });
    await page.goto("http://localhost/");
    const outcome = await page.evaluate(
      async ([entry, path, json]) => {
        const [{ Fleet, init }, { createHandler }] = await Promise.all([import(`/${entry}.js`), import("/server.js")]);
        await init();
        const handle = createHandler(new Fleet());
        const post = (type, body) =>
          handle(new Request(path, { method: "POST", headers: { "content-type": type }, body }));
        const watching = await handle(new Request(`${path}?watch=true&timeoutSeconds=1`));
        const asJson = await post("application/json", json);
        const asYaml = await post("application/yaml", `# YAML\n${json.replace('"a"', "b")}`);
        return [asJson.status, asYaml.status, JSON.parse((await watching.text()).split("\n")[0]).type];
      },
      [entry, POLICIES, JSON.stringify(policy("a"))],
    );
    assert.deepEqual(outcome, [201, 201, "ADDED"]);
  });
}
