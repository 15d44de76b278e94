// `node bench/limits.mjs`: the time and peak memory of a whole process on each input that presses on a limit.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { evaluate } from "kubetaint";
import { hostile } from "./hostile-inputs.mjs";

const make = hostile[process.argv[2] ?? ""];
if (make) {
  const input = make();
  const start = performance.now();
  evaluate(input);
  const [milliseconds, megabytes] = [performance.now() - start, process.resourceUsage().maxRSS / 1024];
  console.log(`${milliseconds.toFixed(0).padStart(6)} ms ${megabytes.toFixed(0).padStart(5)} MB  ${process.argv[2]}`);
} else {
  for (const name of Object.keys(hostile)) {
    execFileSync(process.execPath, [fileURLToPath(import.meta.url), name], { stdio: "inherit" });
  }
}
