// Many watchers of the API, each of which must get every event, in order.

import assert from "node:assert/strict";
import { Fleet } from "kubetaint";
import { createHandler } from "kubetaint/server";
import { count, duration } from "./table.mjs";

const WATCHERS = 100;
const WRITES = 10_000;
const CLUSTERS = "http://localhost/apis/cluster.karmada.io/v1alpha1/clusters";

/**
 * Reads until the object is deleted, and gives the number of writes before that.
 * @param {Response} response
 */
async function follow({ body }) {
  assert.ok(body);
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let [seen, rest] = [0, ""];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith('{"type":"DELETED"')) return reader.cancel().then(() => seen);
      if (!line.includes(`"write":"${seen}"`)) throw new Error(`A watcher missed write ${seen}, and got ${line}`);
      seen += 1;
    }
  }
  throw new Error(`A watch ended after ${seen} writes`);
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Watch", "Events received", "Missed", "Time"];
  const name = `${WATCHERS} watchers, ${count(WRITES)} writes`;
  if (!wanted(name)) return;
  const fleet = new Fleet();
  fleet.create({ apiVersion: "cluster.karmada.io/v1alpha1", kind: "Cluster", metadata: { name: "m" } });
  const handle = createHandler(fleet);
  const watch = () => handle(new Request(`${CLUSTERS}?watch=true&resourceVersion=${fleet.resourceVersion}`));
  const watches = await Promise.all(Array.from({ length: WATCHERS }, watch));
  const write = async () => {
    const headers = { "content-type": "application/merge-patch+json" };
    for (let index = 0; index < WRITES; index++) {
      const body = JSON.stringify({ metadata: { labels: { write: String(index) } } });
      assert.ok((await handle(new Request(`${CLUSTERS}/m`, { method: "PATCH", headers, body }))).ok);
    }
    fleet.delete({ kind: "Cluster", name: "m" });
  };
  const start = performance.now();
  const [seen] = await Promise.all([Promise.all(watches.map(follow)), write()]);
  const time = performance.now() - start;
  const received = seen.reduce((sum, one) => sum + one);
  assert.equal(received, WATCHERS * WRITES);
  yield [name, count(received), count(WATCHERS * WRITES - received), duration(time)];
}
