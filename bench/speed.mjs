// `evaluate` beside the peer on each input, in Node.

import { evaluate } from "kubetaint";
import { rows } from "./inputs.mjs";
import { race } from "./race.mjs";
import { duration, ratio, size } from "./table.mjs";

/**
 * @param {(row: string) => boolean} wanted
 * @param {(row: import("./inputs.mjs").Row, bytes: Buffer) => Promise<[number, number]>} run
 */
export async function* raceRows(wanted, run) {
  yield ["Input", "Size", "kubetaint", "Peer", "Speed-up"];
  for (const row of rows.filter(({ name }) => wanted(name))) {
    const bytes = Buffer.from(row.text());
    const [ours, peer] = await run(row, bytes);
    const name = row.parseOnly ? `${row.name} (the peer only parses)` : row.name;
    yield [name, size(bytes.length), duration(ours), duration(peer), ratio(peer / ours)];
  }
}

/**
 * Decoding gives a flat string, as reading a file does.
 * @type {import("./table.mjs").Suite}
 */
export const measure = (wanted) => raceRows(wanted, async (row, bytes) => race(evaluate, row, bytes.toString()));
