// Each operation on the largest estates, beside `JSON.parse` of the same text and beside a tenth of the estate.

import { WORK } from "./estate-work.mjs";
import { GROWTH } from "./growth.mjs";
import { isolated } from "./isolated.mjs";
import { count, duration, ratio } from "./table.mjs";

const SIZES = { production: 1000, kubernetes: 5000, karmada: 1000 };

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Estate", "Work", "Time", "Compared with", "Ratio", "Growth for 10 × the estate"];
  for (const [estate, size] of Object.entries(SIZES)) {
    for (const name of Object.keys(WORK[estate] ?? {}).filter((name) => wanted(`${estate} ${name}`))) {
      const [tenth, whole, yardstick, against] = isolated(GROWTH, "timeWork", [estate, size, name]).result;
      const figures = [
        duration(whole),
        `${against}, ${duration(yardstick)}`,
        ratio(whole / yardstick),
        ratio(whole / tenth),
      ];
      yield [`${estate} ${count(size)}`, name, ...figures];
    }
  }
}
