// Finds the browsers for the tests.

import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

/** @param {string} file */
function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** @param {string[]} names */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** The Chromium or Chrome on PATH, else the one that Playwright installed. */
export async function findChromium() {
  const onPath = findOnPath(NAMES);
  if (onPath) return onPath;
  const { chromium } = await import("playwright-core");
  return [chromium.executablePath()].find(isExecutable);
}
