// Runs a measurement in a process of its own, so that its peak memory is its own.

import { execFileSync } from "node:child_process";

/**
 * @param {string} module its URL
 * @param {string} name of an export that returns milliseconds
 * @param {unknown[]} args
 * @returns {{ milliseconds: number, megabytes: number }}
 */
export function isolated(module, name, args) {
  // On Linux a child's `maxRSS` starts at its parent's size. VmHWM does not.
  const code = `
    import { readFileSync } from "node:fs";
    import { ${name} } from ${JSON.stringify(module)};
    const milliseconds = ${name}(...${JSON.stringify(args)});
    const kibibytes = process.platform === "linux"
      ? readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1]
      : process.resourceUsage().maxRSS;
    console.log(JSON.stringify({ milliseconds, megabytes: kibibytes * 1024 / 1e6 }));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", code], { encoding: "utf8" }));
}
