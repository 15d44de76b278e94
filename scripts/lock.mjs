// Lets one build run at a time in a checkout.

import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { WORK } from "./files.mjs";

const LOCK = `${WORK}/lock`;

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/** Linking is atomic, so the lock never exists without its holder's id in it. */
function take() {
  const claim = `${LOCK}.${process.pid}`;
  writeFileSync(claim, String(process.pid));
  try {
    linkSync(claim, LOCK);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(claim);
  }
}

/** Whether the holder ended without letting go, as it does on Ctrl-C. */
function isAbandoned() {
  try {
    const holder = Number(readFileSync(LOCK, "utf8"));
    process.kill(holder, 0);
    return holder === process.pid;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** @param {() => Promise<void>} work */
export async function withLock(work) {
  mkdirSync(WORK, { recursive: true });
  for (let waits = 0; !take(); ) {
    if (isAbandoned()) {
      rmSync(LOCK, { force: true });
      continue;
    }
    if (waits++ === 0) console.error(`> waiting for another build (it holds ${LOCK})`);
    await sleep(100 + Math.random() * 100);
  }
  try {
    await work();
  } finally {
    rmSync(LOCK, { force: true });
  }
}
