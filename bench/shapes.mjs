// How each operation grows with ten times the input, on shapes that tempt an algorithm to grow faster.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { overlayPerSite, SHAPES } from "../tests/support/shapes.mjs";
import { SHAPE_WORK } from "./estate-work.mjs";
import { GROWTH } from "./growth.mjs";
import { isolated } from "./isolated.mjs";
import { count, duration, ratio } from "./table.mjs";

/** In these, each app weighs every cluster anew in every outage. */
const SIZES = /** @type {Record<string, number>} */ ({ staticWeights: 200, dynamicWeights: 200, overlayPerSite: 50 });
const sizeOf = (/** @type {string} */ shape) => SIZES[shape] ?? 1000;

/** @type {(tenth: number, whole: number) => string} */
const cell = (tenth, whole) => `${ratio(whole / tenth)}, ${duration(whole)}`;

/**
 * The milliseconds of the command, with the user's kustomize or kubectl.
 * @param {number} sites
 */
function checkRepository(sites) {
  const folder = mkdtempSync(join(tmpdir(), "kubetaint-bench-"));
  try {
    for (const [path, object] of Object.entries(overlayPerSite(sites))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), JSON.stringify(object));
    }
    const start = performance.now();
    const output = execFileSync(process.execPath, ["pkg/dist/cli.js", "check", folder, "-o", "json"], {
      encoding: "utf8",
    });
    if (output.includes("not-rendered")) throw new Error("The overlays were not rendered: put kustomize on PATH");
    return performance.now() - start;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  const names = Object.keys(SHAPE_WORK);
  yield ["Shape", ...names];
  for (const shape of Object.keys(SHAPES).filter(wanted)) {
    const times = names.map((name) => isolated(GROWTH, "timeWork", [shape, sizeOf(shape), name]).result);
    yield [`\`${shape}\` ${count(sizeOf(shape))}`, ...times.map(([tenth, whole]) => cell(tenth, whole))];
  }
  if (!wanted("overlayPerSite")) return;
  const sites = sizeOf("overlayPerSite");
  const figure = cell(checkRepository(sites / 10), checkRepository(sites));
  yield [`\`overlayPerSite\` ${sites}`, ...names.map((name) => (name === "`check`" ? figure : ""))];
}
