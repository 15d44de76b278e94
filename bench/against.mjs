// This build's `evaluate` beside that of another built checkout, on the rows of "speed".

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { evaluate } from "kubetaint";
import { Failure } from "../scripts/shell.mjs";
import { rows } from "./inputs.mjs";
import { raceBuilds } from "./race.mjs";
import { duration, ratio, size } from "./table.mjs";

const ENTRY = "pkg/dist/node.js";

/**
 * Builds neither checkout, so it times each as it stands.
 * @param {string} checkout
 * @param {(row: string) => boolean} [wanted]
 * @returns {AsyncIterable<string[]>} a heading, each row, and a note
 */
export async function* measureAgainst(checkout, wanted = () => true) {
  const entry = resolve(checkout, ENTRY);
  if (!existsSync(entry)) throw new Failure(`There is no ${entry}. Run \`npm run build\` in that checkout.`);
  /** @type {typeof import("kubetaint")} */
  const other = await import(pathToFileURL(entry).href);
  yield ["Input", "Size", "This build", "Other build", "Speed-up"];
  for (const row of rows.filter(({ name }) => wanted(name))) {
    // Decoding gives a flat string, as reading a file does.
    const bytes = Buffer.from(row.text());
    try {
      const [ours, theirs] = raceBuilds(evaluate, other.evaluate, row, bytes.toString());
      yield [row.name, size(bytes.length), duration(ours), duration(theirs), ratio(theirs / ours)];
    } catch (cause) {
      throw new Failure(`${row.name}: ${/** @type {Error} */ (cause).message}`, { cause });
    }
  }
  yield [`The other build is that of ${resolve(checkout)}. Above 1, this build is the faster`];
}
