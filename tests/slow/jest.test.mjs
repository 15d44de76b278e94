// Jest with jsdom, which hides some of Node's globals and has arrays and objects of its own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createConsumer, root } from "../package/consumer.mjs";

const consumer = createConsumer();
after(consumer.remove);

const [, SET_UP] = /```js\n(Element\.prototype.*?)```/s.exec(readFileSync(join(root, "docs/embedding.md"), "utf8"));
const SUITE = `const { readFileSync } = require("node:fs");
require("kubetaint/element");

const node = { kind: "Node", metadata: { name: "worker" }, status: { conditions: [{ type: "Ready", status: "False" }] } };
const TAINT = "node.kubernetes.io/not-ready:NoSchedule";

describe.each(["kubetaint", "kubetaint/inline"])("%s", (entry) => {
  const library = require(entry);

  test("it reads objects, text and bytes", async () => {
    await library.init();
    for (const input of [node, JSON.stringify(node), readFileSync("node.json")]) {
      expect(library.evaluate(input, { now: new Date() }).targets[0].taints.map(library.formatTaint)).toContain(TAINT);
    }
  });

  test("a fleet tells its subscribers", () => {
    const [fleet, heard] = [new library.Fleet(), []];
    fleet.subscribe((event) => heard.push(event.type));
    fleet.create(node);
    expect(heard).toContain("taint-added");
    expect(library.addOrUpdateTaint(node, { key: "a", effect: "NoSchedule" }).updated).toBe(true);
  });
});

test("the element shows an input", async () => {
  ${SET_UP}
  const view = document.body.appendChild(document.createElement("kubetaint-view"));
  view.input = node;
  view.selected = { kind: "Node", name: "worker" };
  await new Promise((resolve) => view.addEventListener("kubetaint-results", resolve));
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(view.shadowRoot.textContent).toContain(TAINT);
});`;

test("the library and the element work in Jest with jsdom", () => {
  consumer.install("jest@30.5.2", "jest-environment-jsdom@30");
  consumer.write("use.test.js", SUITE);
  consumer.write("node.json", '{"kind": "Node", "status": {"conditions": [{"type": "Ready", "status": "False"}]}}');
  const { numPassedTests, numTotalTests } = JSON.parse(
    consumer.run("npx", "--no", "--", "jest", "--env=jsdom", "--json"),
  );
  assert.deepEqual([numPassedTests, numTotalTests], [5, 5]);
});
