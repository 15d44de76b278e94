// What Karmada and Kubernetes were recorded doing with whole apps, through the built package.

import assert from "node:assert/strict";
import { whatIf } from "kubetaint";
import { noErrors, testVectors } from "../support/vectors.mjs";

const key = (ref) => `${ref.kind}/${ref.namespace ?? ""}/${ref.name}`;
const total = (clusters) => Object.values(clusters).reduce((sum, replicas) => sum + replicas, 0);

function appsAfter(objects, incidents) {
  const result = whatIf(objects, incidents);
  noErrors(result);
  return new Map(result.apps.map((outcome) => [key(outcome.app), outcome]));
}

function eachApp(compare) {
  return ({ objects, incidents }, { apps }) => {
    const got = appsAfter(objects, incidents);
    for (const [name, want] of Object.entries(apps)) {
      try {
        assert.ok(got.has(name), "it is missing");
        compare(got.get(name), want);
      } catch (cause) {
        throw new Error(`${name}: ${cause.message}`, { cause });
      }
    }
  };
}

/** Where neither side calls the split exact, only the totals must agree. */
function sameClusters(got, { before, after, exact, unsettled }) {
  if (unsettled) return assert.equal(got.exact, false);
  const outline = (clusters) => (exact || got.exact ? clusters : [total(clusters), Object.keys(clusters).length > 0]);
  assert.deepEqual([got.before.clusters ?? {}, got.after.clusters ?? {}].map(outline), [before, after].map(outline));
}

function samePods(got, { before, after, evicted, beyondTaints, unsettled }) {
  assert.equal(got.before.serving, before);
  if (unsettled) return assert.equal(got.outcome, "unsettled");
  if (beyondTaints && got.unchecked.length > 0) return;
  assert.deepEqual({ after: got.after.serving, evicted: got.evicted }, { after, evicted });
}

testVectors({
  "karmada-claims"({ objects }, { claims }) {
    const apps = appsAfter(objects, []);
    const policyOf = (name) => (apps.get(name)?.policy ? key(apps.get(name).policy) : null);
    assert.deepEqual(Object.fromEntries(Object.keys(claims).map((name) => [name, policyOf(name)])), claims);
  },
  "karmada-failover": eachApp(sameClusters),
  "karmada-rescheduling": eachApp(sameClusters),
  "pod-outage": eachApp(samePods),
});
