// How the time grows with ten times the clusters.

import assert from "node:assert/strict";
import { evaluate } from "kubetaint";
import { generate } from "./generate.mjs";
import { toYaml } from "./kubectl-yaml.mjs";
import { interleave } from "./race.mjs";
import { duration, ratio } from "./table.mjs";

/** @type {Record<string, (list: object) => string | object>} */
const FORMS = {
  "YAML as kubectl prints it": (list) => Buffer.from(toYaml(list)).toString(),
  "JSON, minified": (list) => Buffer.from(JSON.stringify(list)).toString(),
  "Parsed objects": (list) => JSON.parse(JSON.stringify(list)),
};

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Input", "5,000 clusters", "50,000 clusters", "Growth"];
  const forms = Object.entries(FORMS).filter(([name]) => wanted(name));
  if (forms.length === 0) return;
  const [small, large] = [generate(5000, 100), generate(50_000, 100)];
  for (const [name, write] of forms) {
    const [few, many] = [write(small), write(large)];
    assert.deepEqual([evaluate(few).targets.length, evaluate(many).targets.length], [5000, 50_000]);
    const [short, long] = interleave(
      () => evaluate(few),
      () => evaluate(many),
    );
    yield [name, duration(short), duration(long), ratio(long / short)];
  }
}
