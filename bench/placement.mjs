// `node bench/placement.mjs`: `place` on 150,000 pods of 500 shapes on 5,000 nodes, beside the same with one of the
// three counts cut to a tenth. Each runs in a process of its own, so that its peak memory is its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { place } from "kubetaint";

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

const [pods, shapes, nodes] = process.argv.slice(2).map(Number);
if (pods && shapes && nodes) {
  const input = cluster(pods, shapes, nodes);
  const start = performance.now();
  const { placements, evictions } = place(input);
  const milliseconds = performance.now() - start;
  assert.deepEqual([placements.length, evictions.length], [shapes, pods / 100]);
  console.log(JSON.stringify([milliseconds, process.resourceUsage().maxRSS / 1024]));
} else {
  console.log("| Pods | Shapes | Nodes | Time | Peak memory |\n|---|---|---|---|---|");
  for (const counts of [
    [150_000, 500, 5000],
    [15_000, 500, 5000],
    [150_000, 50, 5000],
    [150_000, 500, 500],
  ]) {
    const output = execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...counts.map(String)]);
    const [milliseconds, megabytes] = JSON.parse(output.toString());
    const cells = counts.map((count) => count.toLocaleString("en"));
    console.log(`| ${cells.join(" | ")} | ${(milliseconds / 1000).toFixed(1)} s | ${megabytes.toFixed(0)} MB |`);
  }
}
