// How the time of `check` and `diff` grows with the policies and with the condition types.

import assert from "node:assert/strict";
import { check, diff } from "kubetaint";
import { interleave } from "./race.mjs";
import { count, duration } from "./table.mjs";

/**
 * Sound policies, so that no question ends early at a witness. Ten share each taint, and each pair of those must be
 * shown to target no common cluster.
 * @type {(size: number, types: number) => object[]}
 */
function policies(size, types) {
  return Array.from({ length: size }, (_, index) => {
    /** @type {(step: number, operator: string) => object} */
    const condition = (step, operator) => ({
      conditionType: `example.com/condition-${(index + step * (1 + (index % 3))) % types}`,
      operator,
      statusValues: ["True"],
    });
    const matchLabels = { team: `team-${index % 10}`, tier: `tier-${index % 7}` };
    return {
      apiVersion: "policy.karmada.io/v1alpha1",
      kind: "ClusterTaintPolicy",
      metadata: { name: `policy-${index}` },
      spec: {
        targetClusters: { labelSelector: { matchLabels }, exclude: [`cluster-${index}`] },
        addOnConditions: [0, 1, 2].map((step) => condition(step, "NotIn")),
        removeOnConditions: [0, 3].map((step) => condition(step, "In")),
        taints: [{ key: `example.com/taint-${Math.floor(index / 10)}`, effect: "NoExecute" }],
      },
    };
  });
}

/** @type {import("./table.mjs").Suite} */
export async function* measure(wanted) {
  yield ["Policies", "Condition types", "`check`", "`diff` against the reverse order"];
  for (const [size, types] of /** @type {const} */ ([
    [250, 30],
    [500, 30],
    [1000, 10],
    [1000, 20],
    [1000, 30],
    [2000, 30],
  ])) {
    if (!wanted(`${size} policies`)) continue;
    const before = policies(size, types);
    const after = before.toReversed();
    assert.deepEqual(
      check(before).diagnostics.filter(({ severity }) => severity !== "info"),
      [],
    );
    assert.equal(diff(before, after).allClusters.type, "equivalent");
    yield [
      count(size),
      count(types),
      ...interleave(
        () => check(before),
        () => diff(before, after),
      ).map(duration),
    ];
  }
}
