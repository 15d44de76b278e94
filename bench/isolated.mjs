// Runs a measurement in a process of its own, so that its peak memory is its own.

import { execFileSync } from "node:child_process";

/** Code for the peak memory of its process, in megabytes. On Linux `maxRSS` starts at the parent's size. */
export const PEAK_MEGABYTES = `(process.platform === "linux"
  ? readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1]
  : process.resourceUsage().maxRSS) * 1024 / 1e6`;

/**
 * @param {string} module its URL
 * @param {string} name of an export, whose result is plain data
 * @param {unknown[]} args
 * @returns {{ result: any, megabytes: number }}
 */
export function isolated(module, name, args) {
  const code = `
    import { readFileSync } from "node:fs";
    import { ${name} } from ${JSON.stringify(module)};
    const result = ${name}(...${JSON.stringify(args)});
    console.log(JSON.stringify({ result, megabytes: ${PEAK_MEGABYTES} }));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", code], { encoding: "utf8" }));
}
