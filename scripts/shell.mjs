// Runs other programs from the project's root.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** A failure that its message explains in full, so that no stack is printed. */
export class Failure extends Error {}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} its standard output, if that was piped
 */
export function run(command, args, options) {
  const shell = process.platform === "win32" && command === "npm";
  // Progress goes to standard error, because `npm pack --json` runs the build and owns standard output.
  const result = spawnSync(command, args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    maxBuffer: 2 ** 28,
    shell,
    ...options,
  });
  if (result.error) throw new Failure(`Could not run ${command}: ${result.error.message}`);
  if (result.status !== 0) {
    throw new Failure(`Failed (${result.signal ?? result.status}): ${[command, ...args].join(" ").slice(0, 200)}`);
  }
  return String(result.stdout ?? "");
}

/** @type {typeof run} */
export function capture(command, args, options) {
  return run(command, args, { stdio: ["ignore", "pipe", 2], ...options });
}

/**
 * Runs a script of an installed package.
 * @param {string} script its path under node_modules
 * @param {string[]} args
 */
export function runTool(script, args) {
  run(process.execPath, [`node_modules/${script}`, ...args]);
}

/**
 * Runs every check, even after one fails.
 * @param {Record<string, () => unknown>} checks
 */
export function runAll(checks) {
  const failed = Object.entries(checks).filter(([name, check]) => {
    console.error(`> ${name}`);
    try {
      check();
      return false;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return true;
    }
  });
  if (failed.length > 0) throw new Failure(`Failed: ${failed.map(([name]) => name).join(", ")}`);
}

/**
 * Runs a script's body with the root as the working directory.
 * @param {() => Promise<void>} body
 */
export async function main(body) {
  process.chdir(root);
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Failure ? error.message : error);
    process.exitCode = 1;
  }
}
