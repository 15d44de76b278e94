import { chromium } from "playwright-core";
import { findChromium } from "../../scripts/chromium.mjs";

/** A headless browser that makes no request of its own. The caller closes it. */
export async function launch() {
  const executablePath = await findChromium();
  if (!executablePath)
    throw new Error("No Chromium or Chrome was found. Put one on PATH, or run `npm test` to get one.");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--no-first-run",
    ],
  });
}
