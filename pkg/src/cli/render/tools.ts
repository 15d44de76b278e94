// Runs the user's kustomize, kubectl and helm, a few at a time.

import { execFile } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { MOST_BYTES } from "../bytes.js";

/** Why something was not rendered. The message is a clause. */
export class NotRendered extends Error {
  constructor(
    message: string,
    readonly severity: "info" | "warning" = "warning",
  ) {
    super(message);
  }
}

export const needsNetwork = (what: string): NotRendered =>
  new NotRendered(`it needs ${what}, and only --allow-network lets that be fetched`, "info");

const TIMEOUT_MILLIS = 300_000;
const waiting: (() => void)[] = [];
let free = availableParallelism();

/** Waits for a turn, and lends `work` an empty folder. */
export async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  if (free-- <= 0) await new Promise<void>((start) => waiting.push(start));
  let folder: string | undefined;
  try {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "kubetaint-")));
    return await work(folder);
  } finally {
    free++;
    waiting.shift()?.();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/** What a program prints, or undefined if it is not on PATH. It sees no cluster and no plugin of helm's. */
export async function runTool(program: string, words: string[], scratch: string): Promise<Buffer | undefined> {
  const env = { ...process.env, KUBECONFIG: devNull, HELM_PLUGINS: join(scratch, "no-plugins") };
  const options = { env, encoding: "buffer", maxBuffer: MOST_BYTES, timeout: TIMEOUT_MILLIS } as const;
  try {
    return (await promisify(execFile)(program, words, options)).stdout;
  } catch (error) {
    const { code, killed, stderr = "", message } = error as Error & { code?: string; killed?: true; stderr?: Buffer };
    if (code === "ENOENT") return undefined;
    if (killed) throw new NotRendered(`${program} did not finish in ${TIMEOUT_MILLIS / 1000} seconds`);
    const said = String(stderr).replace(/^(# Warning|Use --debug).*/gm, "");
    // kustomize opens with every step that led to the fault.
    const fault = said.replace(/^.*(recursed accumulation of path '.*?': |^error: )/ims, "");
    throw new NotRendered(
      `${program} failed: ${fault.replaceAll(scratch, ".").replace(/\s+/g, " ").trim() || message}`,
    );
  }
}
