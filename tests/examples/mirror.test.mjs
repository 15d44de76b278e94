// The dashboard's list and watch, against the real handler over a connection that the test can cut.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { Fleet } from "kubetaint";
import { createHandler } from "kubetaint/server";
import { root } from "../package/consumer.mjs";
import { CLUSTERS, cluster } from "../server/api.mjs";

const entryPoints = [join(root, "examples/react-dashboard/src/mirror.ts")];
const [{ text }] = buildSync({ entryPoints, write: false }).outputFiles;
const { mirror } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

test("the mirror resumes a watch that ends, and lists again after a 410", { timeout: 120_000 }, async (t) => {
  const real = new Fleet();
  real.create(cluster("a"));
  let handle = createHandler(real);
  let cut;
  const asked = [];
  t.mock.method(globalThis, "fetch", async (path) => {
    const url = new URL(path, "http://localhost");
    asked.push(url.searchParams.get("resourceVersion") ?? "list");
    const response = await handle(new Request(url));
    const byteByByte = new TransformStream({
      start(stream) {
        cut = () => stream.terminate();
      },
      transform(chunk, stream) {
        for (const byte of chunk) stream.enqueue(Uint8Array.of(byte));
      },
    });
    return new Response(response.body.pipeThrough(byteByByte), response);
  });

  const copy = new Fleet();
  const states = new Set();
  const controller = new AbortController();
  const running = mirror(copy, { kind: "Cluster", url: CLUSTERS }, (state) => states.add(state), controller.signal);
  t.after(() => {
    controller.abort();
    cut();
    return running;
  });
  async function caughtUp(requests) {
    const names = (fleet) => String(fleet.list().map((object) => object.metadata.name));
    while (asked.length < requests || names(copy) !== names(real)) await sleep(10, null, { signal: t.signal });
    assert.deepEqual(copy.list(), real.list());
    return real.resourceVersion;
  }

  const listed = await caughtUp(2);
  real.create({ ...cluster("b"), metadata: { name: "b", annotations: { city: "東京" } } });
  const watched = await caughtUp(2);

  cut();
  real.create(cluster("c"));
  const resumed = await caughtUp(3);

  cut();
  real.delete({ kind: "Cluster", name: "a" });
  // A new handler has no history.
  handle = createHandler(real);
  const relisted = await caughtUp(6);

  assert.deepEqual(asked, ["list", listed, watched, resumed, "list", relisted]);
  assert.deepEqual([...states], ["live"]);
});
