// `place` on 150,000 pods of 500 shapes on 5,000 nodes, beside the same with one of the
// three counts cut to a tenth. Each runs in a process of its own, so that its peak memory is its own.

import assert from "node:assert/strict";
import { place } from "kubetaint";
import { isolated } from "./isolated.mjs";
import { count, duration } from "./table.mjs";

/** @type {(pods: number, shapes: number, nodes: number) => string} */
function cluster(pods, shapes, nodes) {
  const lines = [];
  for (let n = 0; n < nodes; n++) {
    const metadata = { name: `node-${n}`, labels: { zone: `zone-${n % 5}` } };
    const taints = n % 4 ? [] : [{ key: "pool", value: `pool-${n % 40}`, effect: "NoSchedule" }];
    const conditions = [{ type: "Ready", status: n % 100 === 1 ? "False" : "True" }];
    lines.push(JSON.stringify({ kind: "Node", metadata, spec: { taints }, status: { conditions } }));
  }
  for (let p = 0; p < pods; p++) {
    const shape = p % shapes;
    const tolerations = [
      { key: "pool", value: `pool-${(shape % 10) * 4}`, effect: "NoSchedule" },
      { key: "node.kubernetes.io/not-ready", operator: "Exists", effect: "NoExecute", tolerationSeconds: shape },
    ];
    const spec = { nodeName: `node-${p % nodes}`, nodeSelector: { zone: `zone-${shape % 5}` }, tolerations };
    lines.push(JSON.stringify({ kind: "Pod", metadata: { name: `pod-${p}`, namespace: "shop" }, spec }));
  }
  return lines.join("\n");
}

/** @type {(pods: number, shapes: number, nodes: number) => number} */
export function timePlacement(pods, shapes, nodes) {
  const input = cluster(pods, shapes, nodes);
  const start = performance.now();
  const { placements, evictions } = place(input);
  const milliseconds = performance.now() - start;
  assert.deepEqual([placements.length, evictions.length], [shapes, pods / 100]);
  return milliseconds;
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Pods", "Shapes", "Nodes", "Time", "Peak memory of the process"];
  for (const counts of [
    [150_000, 500, 5000],
    [15_000, 500, 5000],
    [150_000, 50, 5000],
    [150_000, 500, 500],
  ]) {
    if (!wanted(counts.map(count).join(" "))) continue;
    const { result: milliseconds, megabytes } = isolated(import.meta.url, "timePlacement", counts);
    yield [...counts.map(count), duration(milliseconds), `${count(megabytes)} MB`];
  }
}
