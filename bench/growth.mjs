// Times one piece of work on an estate and on a tenth of it.

import { estateOf, SHAPE_WORK, WORK } from "./estate-work.mjs";
import { median } from "./race.mjs";

const ROUNDS = 3;

/** @param {() => any} work */
function time(work) {
  const start = performance.now();
  const answer = work();
  const elapsed = performance.now() - start;
  answer.dispose?.();
  return elapsed;
}

/**
 * The milliseconds of the work on a tenth and on the whole, and of what it is held against, with its name. They take turns.
 * @type {(estate: string, size: number, name: string) => [number, number, number, string]}
 */
export function timeWork(estate, size, name) {
  const prepare = /** @type {typeof WORK[string]} */ (WORK[estate] ?? SHAPE_WORK)[name];
  if (!prepare) throw new Error(`There is no work "${name}"`);
  /** @param {number} count */
  const verified = (count) => {
    const own = estateOf(estate, count);
    const [{ run, verify, against }, { text }] = [prepare(own), own];
    const answer = run();
    verify(answer);
    answer.dispose?.();
    // Objects that stay alive would slow each collection of the garbage of `JSON.parse`.
    own.items.length = 0;
    return { run, against: against ?? /** @type {const} */ (["parse", () => JSON.parse(text)]) };
  };
  const [small, large] = [verified(size / 10), verified(size)];
  const rounds = Array.from({ length: ROUNDS }, () => [small.run, large.run, large.against[1]].map(time));
  const column = (/** @type {number} */ place) => median(rounds.map((round) => round[place] ?? Number.NaN));
  return [column(0), column(1), column(2), large.against[0]];
}

export const GROWTH = import.meta.url;
