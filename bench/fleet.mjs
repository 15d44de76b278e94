// What one cluster's update costs in a small fleet and in a large one.

import assert from "node:assert/strict";
import { Fleet } from "kubetaint";
import { generate } from "./generate.mjs";
import { interleave } from "./race.mjs";
import { duration, ratio } from "./table.mjs";

/** @typedef {(fleet: Fleet, cluster: import("kubetaint").FleetObject, status: object) => unknown} Write */

/** @type {Record<string, Write>} */
const WRITES = {
  patch: (fleet, { kind, metadata }, status) => fleet.patch({ kind, name: metadata.name }, { status }),
  observe: (fleet, cluster, status) => fleet.observe({ type: "MODIFIED", object: { ...cluster, status } }),
};

/** @param {number} size */
function fleetOf(size) {
  const fleet = new Fleet();
  fleet.apply(generate(size, 100));
  const clusters = fleet.list("Cluster");
  assert.equal(clusters.length, size);
  let turn = 0;
  /** Each call changes another cluster, far from the last. @param {Write} write */
  return (write) => {
    const cluster = /** @type {import("kubetaint").FleetObject} */ (clusters[(++turn * 7919) % size]);
    write(fleet, cluster, { conditions: [{ type: "Ready", status: turn % 3 ? "False" : "True", message: `${turn}` }] });
  };
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["One cluster's update", "Among 500", "Among 50,000", "Growth"];
  const writes = Object.entries(WRITES).filter(([name]) => wanted(name));
  if (writes.length === 0) return;
  const [small, large] = [fleetOf(500), fleetOf(50_000)];
  for (const [name, write] of writes) {
    const [few, many] = interleave(
      () => small(write),
      () => large(write),
    );
    yield [`\`${name}\``, duration(few), duration(many), ratio(many / few)];
  }
}
