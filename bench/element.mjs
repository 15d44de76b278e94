// The time from one watch event until the element shows it, in a small fleet and in a large one.

import { build } from "esbuild";
import { root } from "../scripts/shell.mjs";
import { launch } from "../tests/support/chromium.mjs";
import { generate } from "./generate.mjs";
import { duration, ratio } from "./table.mjs";

const NAME = "One event, until its row is laid out";

/** A browser's clock is coarse, so each figure is the mean of many events. */
const ENTRY = `
  import { Fleet, init } from "kubetaint";
  import "kubetaint/element";
  const EVENTS = 200;
  globalThis.run = async (list) => {
    await init();
    const [fleet, view] = [new Fleet(), document.createElement("kubetaint-view")];
    fleet.apply(list);
    document.body.replaceChildren(Object.assign(view, { fleet }));
    await new Promise((resolve) => view.addEventListener("kubetaint-results", resolve));
    const [cluster] = fleet.list("Cluster");
    const start = performance.now();
    for (let event = 0; event < EVENTS; event++) {
      const taints = [{ key: "event-" + event, effect: "NoSchedule" }];
      fleet.observe({ type: "MODIFIED", object: { ...cluster, spec: { ...cluster.spec, taints } } });
      await Promise.resolve();
      await view.updateComplete;
      const row = view.shadowRoot.querySelector(".target");
      if (!row.innerText.includes("event-" + event + ":")) throw new Error("The row shows " + row.innerText);
    }
    return (performance.now() - start) / EVENTS;
  };`;

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["In Chromium", "Among 50 clusters", "Among 5,000", "Growth"];
  if (!wanted(NAME)) return;
  const alias = { kubetaint: "./pkg/dist/inline.js", "kubetaint/element": "./pkg/dist/element.js" };
  const stdin = { contents: ENTRY, resolveDir: root };
  const { outputFiles } = await build({ stdin, alias, absWorkingDir: root, bundle: true, write: false });
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0]?.text });
    /** @type {(clusters: number) => Promise<number>} */
    const run = (clusters) => page.evaluate(`run(${JSON.stringify(JSON.stringify(generate(clusters, 100)))})`);
    // The first round warms the code up.
    const [, few, many] = [await run(50), await run(50), await run(5000)];
    yield [NAME, duration(few), duration(many), ratio(many / few)];
  } finally {
    await browser.close();
  }
}
