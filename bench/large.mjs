// Each operation on the largest estates, beside `JSON.parse` of the same text and beside a tenth of the estate.

import { estateOf, WORK } from "./estate-work.mjs";
import { isolated } from "./isolated.mjs";
import { median } from "./race.mjs";
import { count, duration, ratio } from "./table.mjs";

const SIZES = { kubernetes: 5000, karmada: 1000 };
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
 * The milliseconds of the work on a tenth and on the whole, and of what it is held against. They take turns.
 * @type {(platform: string, size: number, name: string) => number[]}
 */
export function timeWork(platform, size, name) {
  const [small, large] = [estateOf(platform, size / 10), estateOf(platform, size)];
  /** @type {(name: string, estate: import("./estate-work.mjs").Estate) => () => unknown} */
  const verified = (name, estate) => {
    const work = WORK[platform]?.[name]?.(estate);
    if (!work) throw new Error(`There is no work "${name}"`);
    const answer = work.run();
    work.verify(answer);
    answer.dispose?.();
    return work.run;
  };
  const { text } = large;
  const yardstick = name === "whatIfEach" ? verified("whatIf", large) : () => JSON.parse(text);
  const runs = [verified(name, small), verified(name, large), yardstick];
  // Objects that stay alive would slow each collection of the garbage of `JSON.parse`.
  large.items.length = 0;
  const rounds = Array.from({ length: ROUNDS }, () => runs.map(time));
  return runs.map((_, column) => median(rounds.map((round) => round[column] ?? Number.NaN)));
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Estate", "Work", "Time", "Compared with", "Ratio", "Growth for 10 × the estate"];
  for (const [platform, size] of Object.entries(SIZES)) {
    for (const name of Object.keys(WORK[platform] ?? {}).filter((name) => wanted(`${platform} ${name}`))) {
      const [tenth, whole, yardstick] = isolated(import.meta.url, "timeWork", [platform, size, name]).result;
      const against = `${name === "whatIfEach" ? "one `whatIf`" : "parse"}, ${duration(yardstick)}`;
      const figures = [duration(whole), against, ratio(whole / yardstick), ratio(whole / tenth)];
      yield [`${platform} ${count(size)}`, `\`${name}\``, ...figures];
    }
  }
}
