// What the playground hands on, a scenario or a link, means what the whole input means.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, diff, evaluate, inspect, parseYaml, place, whatIf, whatIfEach } from "kubetaint";
import { folderWith, kubetaint } from "../support/command.mjs";
import { apart, budget, deployment, node, object, spread } from "../support/manifests.mjs";
import { random } from "../support/random.mjs";
import { importSource } from "./source.mjs";

const { redactWork } = await importSource("share/share.worker.ts");
const { scenario } = await importSource("timeline/timeline.worker.ts");
const { rehearse } = await importSource("outage/outage.worker.ts");
const { DEFAULT_SWITCHES, toOptions } = await importSource("store.ts");

const NOW = "2026-03-02T08:00:00Z";
const NAMES = ["a1", "a2", "b1"];
const SEEDS = Array.from({ length: 40 }, (_, seed) => seed);
const text = (objects) => objects.map((own) => JSON.stringify(own)).join("\n---\n");

function karmada({ below, pick, some, maybe }) {
  const when = (...statusValues) => [{ conditionType: "Ready", operator: "In", statusValues }];
  const outage = { key: "outage", effect: "NoExecute" };
  const targets = NAMES.map((name) => ({
    apiVersion: "cluster.karmada.io/v1alpha1",
    kind: "Cluster",
    metadata: { name },
    spec: { region: name[0], apiEndpoint: "https://private.example" },
    status: { conditions: [{ type: "Ready", status: "True" }] },
  }));
  const app = (at) => {
    const [name, replicas] = [`app${at}`, 1 + below(3)];
    const resource = { apiVersion: "apps/v1", kind: "Deployment", name, namespace: "shop" };
    const placement = {
      clusterAffinity: maybe({ clusterNames: NAMES.slice(below(3)) }),
      spreadConstraints: maybe([{ spreadByField: "cluster", minGroups: 1, maxGroups: 1 }]),
      clusterTolerations: maybe([{ ...outage, operator: "Exists", tolerationSeconds: pick([30, 200]) }]),
    };
    const clusters = [{ name: pick(placement.clusterAffinity?.clusterNames ?? NAMES), replicas }];
    const annotations = { "policy.karmada.io/applied-placement": JSON.stringify(placement) };
    const spec = { resource, replicas, clusters, placement };
    const binding = object("work.karmada.io/v1alpha2", "ResourceBinding", `${name}-deployment`, spec, { annotations });
    const policy = object("policy.karmada.io/v1alpha1", "PropagationPolicy", name, {
      resourceSelectors: [resource],
      placement,
    });
    return pick([[binding], [deployment(name, replicas), policy], [deployment(name, replicas), policy, binding]]);
  };
  const spec = { addOnConditions: when("False", "Unknown"), removeOnConditions: when("True"), taints: [outage] };
  const policy = {
    apiVersion: "policy.karmada.io/v1alpha1",
    kind: "ClusterTaintPolicy",
    metadata: { name: "outage" },
    spec,
  };
  return { targets, rest: [policy, ...app(9), ...some(3, app).flat()] };
}

function kubernetes({ below, pick, some, maybe }) {
  const app = (at) => {
    const name = `app${at}`;
    const tolerations = maybe([{ operator: "Exists", effect: "NoExecute", tolerationSeconds: pick([20, 400]) }]);
    const owner = deployment(name, 1 + below(2), {
      cpu: pick(["100m", "1500m"]),
      image: "private",
      tolerations,
      ...pick([{}, apart(name), spread(name)]),
    });
    const ownerReferences = [{ apiVersion: "apps/v1", kind: "Deployment", name, controller: true }];
    const pod = (nodeName) => ({
      ...object(
        "v1",
        "Pod",
        `${name}-${nodeName}`,
        { ...owner.spec.template.spec, nodeName },
        { labels: { app: name }, ownerReferences },
      ),
      status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
    });
    const first = below(2);
    return [
      owner,
      ...NAMES.slice(first, first + owner.spec.replicas).map(pod),
      ...some(1, () => budget(name, { minAvailable: 1 })),
    ];
  };
  return { targets: NAMES.map((name) => node(name)), rest: [...app(9), ...some(3, app).flat()] };
}

function workOf(seed) {
  const choices = random(seed);
  const { targets, rest } = (seed % 2 ? karmada : kubernetes)(choices);
  const outage = [0, 1, 2, 3].map((at) => ({
    at: 100 * at + choices.below(100),
    target: { kind: targets[0].kind, name: choices.pick(NAMES) },
    condition: "Ready",
    status: choices.pick(["True", "False", "Unknown"]),
  }));
  const switches = { ...DEFAULT_SWITCHES, failover: choices.pick([true, true, null, false]) };
  const work = {
    clusters: text(targets),
    policies: text(rest),
    before: text(rest.slice(0, -1)),
    switches,
    outage,
    tab: "Compare",
  };
  return { work, objects: [...targets, ...rest], options: { ...toOptions(switches), now: NOW } };
}

const sourcesOf = ({ clusters, policies }) => [
  { file: "Clusters", text: clusters },
  { file: "Policies", text: policies },
];

test("a saved scenario passes as it is, and on the whole input", async (t) => {
  const files = {};
  let evictions = 0;
  for (const seed of SEEDS) {
    const { work, objects, options } = workOf(seed);
    const saved = await scenario({ sources: sourcesOf(work), options, steps: work.outage });
    const [read] = parseYaml(saved);
    evictions += read.steps.flatMap(({ expect }) => expect?.evictions?.done ?? []).length;
    files[`saved-${seed}.yaml`] = saved;
    files[`whole-${seed}.yaml`] = JSON.stringify({ ...read, objects });
  }
  const { stdout, stderr } = kubetaint(["test", ...Object.keys(files)], { cwd: folderWith(t, files) });
  assert.match(stdout, /80 scenarios: 80 passed/, stdout + stderr);
  assert.ok(evictions > SEEDS.length / 2, `${evictions} evictions`);
});

function views(work, options) {
  const [sources, sides] = [sourcesOf(work), [work.before, work.policies].map((own) => [work.clusters, own])];
  const { incidents, result, timeline } = rehearse({ sources, options, chosen: [], steps: [] });
  const drain = [{ type: "drain", targets: { names: NAMES }, replace: "before" }];
  const shown = {
    taints: evaluate(sources, options),
    objects: inspect(sources, options).objects.map(({ ref }) => ref),
    faults: check(sources, options)
      .diagnostics.map(({ code }) => code)
      .sort(),
    workloads: place(sources, options),
    outage: [incidents, result, timeline, whatIf(sources, drain, options), whatIfEach(sources, "target", options)],
    compare: diff(...sides, options),
  };
  return JSON.parse(
    JSON.stringify(shown, (key, value) => (["diagnostics", "range", "file"].includes(key) ? undefined : value)),
  );
}

test("a link gives the sender's answer in every view, and nothing private", () => {
  for (const seed of SEEDS) {
    const { work, options } = workOf(seed);
    const linked = redactWork(work).work;
    assert.doesNotMatch(JSON.stringify(linked), /private/);
    assert.deepEqual(views(linked, options), views(work, options), `seed ${seed}`);
  }
});
