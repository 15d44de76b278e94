// whatIf, place and a Fleet agree on who is evicted and when, in any order of the input.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Fleet, parseYaml, place, whatIf } from "kubetaint";
import { NOW } from "../support/cases.mjs";
import { random } from "../support/random.mjs";
import { noErrors } from "../support/vectors.mjs";

const SEEDS = 150;
const options = { now: NOW };
const KEYS = ["example.com/outage", "example.com/repair"];
const ready = (status) => ({ conditions: [{ type: "Ready", status }] });

function tolerations({ pick, some }, keys) {
  return some(2, () => ({
    key: pick(keys),
    operator: "Exists",
    effect: "NoExecute",
    tolerationSeconds: pick([undefined, 0, 20, 90, 600]),
  }));
}

/** Each app can run only on the one target that it is given. */
const PLATFORMS = {
  Kubernetes: {
    target: (name) => ({ apiVersion: "v1", kind: "Node", metadata: { name }, spec: {}, status: ready("True") }),
    lost: () => "Unknown",
    rules: [],
    app(name, nodeName, choices) {
      const keys = [...KEYS, "node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready"];
      const spec = { nodeName, tolerations: tolerations(choices, keys) };
      return [{ apiVersion: "v1", kind: "Pod", metadata: { name, namespace: "shop" }, spec }];
    },
  },
  Karmada: {
    target: (name, { pick }) => ({
      apiVersion: "cluster.karmada.io/v1alpha1",
      kind: "Cluster",
      metadata: { name },
      spec: { syncMode: pick(["Push", "Pull"]) },
      status: ready("True"),
    }),
    lost: ({ spec }) => (spec.syncMode === "Push" ? "False" : "Unknown"),
    rules: [
      {
        apiVersion: "policy.karmada.io/v1alpha1",
        kind: "ClusterTaintPolicy",
        metadata: { name: "outage" },
        spec: {
          addOnConditions: [{ conditionType: "Ready", operator: "In", statusValues: ["False"] }],
          taints: [{ key: KEYS[0], effect: "NoExecute" }],
        },
      },
    ],
    app(name, cluster, choices) {
      const metadata = { name, namespace: "shop" };
      const resource = { apiVersion: "apps/v1", kind: "Deployment", ...metadata };
      const placement = {
        clusterAffinity: { clusterNames: [cluster] },
        clusterTolerations: tolerations(choices, KEYS),
      };
      const labels = { app: name };
      const template = { metadata: { labels }, spec: { containers: [{ name, image: "registry.example/app:1" }] } };
      return [
        { apiVersion: "apps/v1", kind: "Deployment", metadata, spec: { selector: { matchLabels: labels }, template } },
        {
          apiVersion: "policy.karmada.io/v1alpha1",
          kind: "PropagationPolicy",
          metadata,
          spec: { resourceSelectors: [resource], placement },
        },
        {
          apiVersion: "work.karmada.io/v1alpha2",
          kind: "ResourceBinding",
          metadata: {
            name: `${name}-deployment`,
            namespace: "shop",
            annotations: { "policy.karmada.io/applied-placement": JSON.stringify(placement) },
          },
          spec: { resource, replicas: 1, placement, clusters: [{ name: cluster, replicas: 1 }] },
        },
      ];
    },
  },
};

/** One incident, and the target as it leaves it. */
function strike(target, platform, { pick }) {
  const [targets, key, status] = [{ names: [target.metadata.name] }, pick(KEYS), pick(["False", "Unknown"])];
  const taints = [{ key, effect: "NoExecute", timeAdded: NOW }];
  return pick([
    { incident: { type: "down", targets }, struck: { ...target, status: ready(platform.lost(target)) } },
    {
      incident: { type: "condition", targets, condition: "Ready", status },
      struck: { ...target, status: ready(status) },
    },
    {
      incident: { type: "taint", targets, specs: [`${key}:NoExecute`] },
      struck: { ...target, spec: { ...target.spec, taints } },
    },
  ]);
}

function shuffled(items, { below }) {
  const left = [...items];
  return items.map(() => left.splice(below(left.length), 1)[0]);
}

const line = ({ name }, target, seconds) => `${name.replace(/-deployment$/, "")} from ${target} after ${seconds}`;

function byWhatIf(result) {
  noErrors(result);
  const evicted = result.apps.filter((app) => app.evicted > 0);
  return evicted.map(({ app, from, afterSeconds }) => line(app, from.join(), afterSeconds)).sort();
}

function byPlace(objects) {
  const { evictions } = place(objects, options);
  return evictions.map(({ workload, target, afterSeconds }) => line(workload, target, afterSeconds)).sort();
}

/** Only the first eviction of each counts: an app can come back, and be evicted again. */
function byFleet(...writes) {
  const fleet = new Fleet(options);
  const first = new Map();
  fleet.subscribe(({ type, workload, target, at }) => {
    if (type !== "eviction-done" || first.has(workload.name)) return;
    first.set(workload.name, line(workload, target.name, (Date.parse(at) - Date.parse(NOW)) / 1000));
  });
  for (const objects of writes) fleet.apply(objects);
  fleet.advance(700);
  fleet.dispose();
  return [...first.values()].sort();
}

for (const [name, platform] of Object.entries(PLATFORMS)) {
  test(`on ${name}, whatIf, place and a Fleet evict the same apps at the same times`, () => {
    const times = new Set();
    for (let seed = 1; seed <= SEEDS; seed++) {
      const choices = random(seed);
      const targets = ["t0", "t1", "t2", "t3", "t4"].map((target) => platform.target(target, choices));
      const apps = ["a", "b", "c", "d"].flatMap((app) => platform.app(app, `t${choices.below(3)}`, choices));
      const strikes = targets.slice(0, 1 + choices.below(2)).map((target) => strike(target, platform, choices));
      const [incidents, struck] = [strikes.map(({ incident }) => incident), strikes.map(({ struck }) => struck)];
      const before = [...targets, ...platform.rules, ...apps];
      const after = [...struck, ...before.slice(struck.length)];
      const mixed = (objects) => shuffled(objects, choices);

      const expected = whatIf(before, incidents, options);
      assert.deepEqual(whatIf(mixed(before), mixed(incidents), options).apps, expected.apps, `seed ${seed}`);
      const fleet = new Fleet(options);
      fleet.apply(mixed(before));
      const answers = {
        "Fleet.whatIf": byWhatIf(fleet.whatIf(incidents)),
        place: byPlace(mixed(after)),
        "a Fleet that is struck": byFleet(mixed(before), struck),
        "a Fleet that starts so": byFleet(mixed(after)),
      };
      fleet.dispose();
      for (const [who, got] of Object.entries(answers))
        assert.deepEqual(got, byWhatIf(expected), `seed ${seed}: ${who}`);
      for (const { afterSeconds } of expected.apps) times.add(afterSeconds);
    }
    assert.ok([undefined, 0, 20, 90, 600].every((seconds) => times.has(seconds)));
  });
}

test("a stale built-in taint starts the timer, whoever is asked and in either order", () => {
  const objects = parseYaml(readFileSync(new URL("../cases/outages/stale-built-in-taint.yaml", import.meta.url)));
  for (const input of [objects, objects.toReversed()]) {
    const answers = [byWhatIf(whatIf(input, [], options)), byPlace(input), byFleet(input)];
    assert.deepEqual(answers, Array(3).fill(["cart-1 from elm after 30"]));
  }
});
