import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Fleet } from "kubetaint";
import { createHandler } from "kubetaint/server";

const lines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function summary({ ok, status, headers }, bodies, isWatch) {
  const [{ kind, reason, items, metadata, spec }] = bodies;
  if (!ok) return { status, ...(reason && { reason }) };
  if (isWatch) return { status, events: bodies.map(({ type, object }) => `${type} ${object.metadata.name}`) };
  if (items) return { status, kind, names: items.map((item) => item.metadata.name), more: Boolean(metadata.continue) };
  if (kind !== "ClusterTaintPolicy") return { status, kind };
  return {
    status,
    kind,
    spec,
    generation: metadata.generation,
    labels: metadata.labels ?? {},
    warned: headers.has("warning"),
  };
}

for (const { id, input, expect } of lines(
  readFileSync(new URL("../vectors/api-requests.jsonl", import.meta.url), "utf8"),
)) {
  test(`api-requests: ${id}`, async () => {
    const handle = createHandler(new Fleet({ karmada: { allowPreferNoSchedule: false } }));
    const earlier = [];
    const fill = (text) =>
      text?.replace(/\$(resourceVersion|continue)(\d+)/g, (_, field, index) => earlier[index].metadata[field]);
    for (const [index, { method, path, body, contentType }] of input.requests.entries()) {
      const headers = contentType ? { "content-type": contentType } : {};
      const response = await handle(
        new Request(`http://localhost${fill(path)}`, { method, headers, body: fill(body) }),
      );
      const text = await response.text();
      const isWatch = path.includes("watch=true");
      const bodies = isWatch ? lines(text) : [JSON.parse(text)];
      earlier.push(bodies[0]);
      const { message: _, ...wanted } = expect.responses[index];
      assert.deepEqual(summary(response, bodies, isWatch), wanted, `${method} ${path}: ${text}`);
    }
  });
}
