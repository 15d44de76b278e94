// The time and peak memory of a whole process on each input that presses on a limit.

import { evaluate } from "kubetaint";
import { hostile } from "./hostile-inputs.mjs";
import { isolated } from "./isolated.mjs";
import { count, duration } from "./table.mjs";

/** @param {string} name */
export function timeHostile(name) {
  const input = /** @type {string | object} */ (hostile[name]?.());
  const start = performance.now();
  evaluate(input);
  return performance.now() - start;
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Input", "Time", "Peak memory of the process"];
  for (const name of Object.keys(hostile).filter(wanted)) {
    const { result: milliseconds, megabytes } = isolated(import.meta.url, "timeHostile", [name]);
    yield [name, duration(milliseconds), `${count(megabytes)} MB`];
  }
}
