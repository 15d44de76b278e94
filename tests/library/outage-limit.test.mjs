import assert from "node:assert/strict";
import { test } from "node:test";
import { diff, whatIfEach } from "kubetaint";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const nodes = times(800, (at) => ({
  kind: "Node",
  metadata: { name: `n${at}` },
  status: { conditions: [{ type: "Ready", status: "True" }] },
}));
const apps = (count) =>
  times(count, (at) => ({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: `app${at}` },
    spec: { replicas: 2, template: { spec: {} } },
  }));

test("whatIfEach stops past its limit, and says how far it came", () => {
  const { outages, diagnostics } = whatIfEach([...nodes, ...apps(700)], "target");
  assert.equal(outages.length, 715);
  assert.match(diagnostics.find(({ code }) => code === "limit-exceeded").message, /^only 715 of 800 outages/);
});

test("diff counts no outage as compared when it could not try them all", () => {
  const outages = (count) => diff([...nodes, ...apps(count)], [...nodes, ...apps(count)]).compared.outages;
  assert.deepEqual([outages(2), outages(700)], [800, 0]);
});
