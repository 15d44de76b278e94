// Fails if a policy is unsound, or if losing any one cluster would leave a workload with nowhere to go.

import { readFileSync } from "node:fs";
import { check, Fleet } from "kubetaint";

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("usage: node rehearse.js FILE...");
  process.exit(2);
}
const input = files.map((file) => ({ file, text: readFileSync(file, "utf8") }));

for (const { severity, code, message, file, line } of check(input).diagnostics) {
  if (severity === "info") continue;
  console.error(`${file ? `${file}:${line ?? 1}: ` : ""}${severity}[${code}]: ${message}`);
  process.exitCode = 1;
}

const fleet = new Fleet();
fleet.apply(input);

for (const cluster of fleet.list("Cluster")) {
  const others = cluster.status?.conditions?.filter(({ type }) => type !== "Ready") ?? [];
  const down = { ...cluster, status: { conditions: [...others, { type: "Ready", status: "False" }] } };
  const { evictions } = fleet.preview(down);

  console.log(`If ${cluster.metadata.name} goes down:`);
  if (evictions.length === 0) console.log("  nothing is evicted");
  for (const { workload, afterSeconds, stranded } of evictions) {
    const when = afterSeconds > 0 ? `after ${afterSeconds} s` : "at once";
    console.log(`  ${workload.name} is evicted ${when}${stranded ? ", WITH NOWHERE TO GO" : ""}`);
    if (stranded) process.exitCode = 1;
  }
}
