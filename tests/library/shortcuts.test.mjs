// Each shortcut that makes a large input quick gives the answer of the plain way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dump } from "js-yaml";
import { check, diff, Fleet, place, whatIf, whatIfEach } from "kubetaint";
import { times } from "../support/crowd.mjs";
import { deployment, node, spread } from "../support/manifests.mjs";
import { production } from "../support/production.mjs";
import { random } from "../support/random.mjs";
import { SHAPES } from "../support/shapes.mjs";

const NOW = "2026-11-03T00:00:00Z";
const options = { now: NOW, karmada: { failover: true } };
const cluster = (nodes, seed) => JSON.parse(JSON.stringify([...production(nodes, seed)]));
const ofKind = (items, wanted) => items.filter(({ kind }) => kind === wanted);
const down = (...names) => [{ type: "down", targets: { names } }];
const withoutDiagnostics = ({ diagnostics, ...rest }) => ({
  ...rest,
  codes: diagnostics.map(({ code }) => code).sort(),
});

const POD_EDITS = [
  ({ spec }) => Object.assign(spec.containers[0].resources.requests, { cpu: "9" }),
  ({ spec }) => spec.tolerations.push({ key: "node.kubernetes.io/unreachable", operator: "Exist" }),
  ({ spec }) => Object.assign(spec, { tolerations: [] }),
  ({ spec }) => spec.volumes.push({ name: "host", hostPath: { path: "/" } }),
  ({ spec }) => Object.assign(spec, { nodeSelector: { pool: "none" }, priority: -50 }),
  ({ spec }) => Object.assign(spec, { affinity: undefined, topologySpreadConstraints: undefined }),
  ({ metadata }) => Object.assign(metadata, { labels: { app: "other" } }),
  ({ metadata }) => Object.assign(metadata.ownerReferences[0], { name: "other" }),
  ({ status }) => Object.assign(status.containerStatuses[0], { resources: { requests: { cpu: "8" } } }),
];

test("a pod that differs from its siblings is read as it is written", () => {
  for (let seed = 1; seed <= 6; seed++) {
    const [items, { pick }] = [cluster(12, seed), random(seed)];
    for (let edits = 0; edits < 40; edits++) pick(POD_EDITS)(pick(ofKind(items, "Pod")));
    const list = JSON.parse(JSON.stringify({ apiVersion: "v1", items, kind: "List" }));
    // Nothing is recalled from parsed objects.
    for (const ask of [(input) => place(input, options), (input) => whatIf(input, down("node-1", "node-4"), options)]) {
      const plain = withoutDiagnostics(ask(list));
      for (const text of [JSON.stringify(list), dump(list)]) assert.deepEqual(withoutDiagnostics(ask(text)), plain);
    }
  }
});

test("a comparison that places only what a change can reach finds all that placing everything does", () => {
  const EDITS = [
    ({ spec }) => Object.assign(spec, { replicas: 0 }),
    ({ spec }) => Object.assign(spec.template.spec, { nodeSelector: { pool: "pool-1" } }),
    ({ spec }) => Object.assign(spec.template.spec.containers[0].resources.requests, { cpu: "7" }),
    (own) => Object.assign(own, { metadata: { ...own.metadata, uid: undefined }, spec: { ...own.spec, replicas: 9 } }),
  ];
  const unused = { kind: "PriorityClass", metadata: { name: "unused" }, value: 1 };
  let differences = 0;
  for (let seed = 1; seed <= 16; seed++) {
    const [before, after, { pick }] = [cluster(12, seed), cluster(12, seed), random(seed)];
    EDITS[seed % EDITS.length](pick(ofKind(after, pick(["Deployment", "ReplicaSet"]))));
    const [quick, plain] = [after, [...after, unused]].map((side) => diff(before, side, options));
    const sorted = ({ workloads, ...rest }) => ({
      ...rest,
      workloads: workloads.map((own) => JSON.stringify(own)).sort(),
    });
    assert.deepEqual(sorted(quick), sorted(plain));
    differences += quick.workloads.length;
  }
  assert.ok(differences > 0);
});

test("a fleet's later questions get the answers of first ones, also after a write", () => {
  const [items, { pick }] = [cluster(12, 1), random(1)];
  const loaded = () => {
    const fleet = new Fleet(options);
    fleet.apply(items);
    return fleet;
  };
  const asked = loaded();
  for (let round = 0; round < 12; round++) {
    const [fresh, targets] = [loaded(), { names: [pick(ofKind(items, "Node")).metadata.name] }];
    const incident = pick([{ type: "down" }, { type: "drain" }, { type: "drain", replace: "before" }]);
    assert.deepEqual(asked.whatIf([{ ...incident, targets }]), fresh.whatIf([{ ...incident, targets }]));
    fresh.dispose();
  }
  const count = () => asked.whatIf(down("node-1")).apps.length;
  const before = count();
  asked.apply(deployment("late", 1));
  assert.equal(count(), before + 1);
});

test("place answers for some workloads as it does for all", () => {
  const items = cluster(96, 1);
  Object.assign(ofKind(items, "Pod").at(-1), { status: { phase: "Pending" } }).spec.nodeName = undefined;
  ofKind(items, "Node")[5].spec.taints = [{ key: "repair", effect: "NoExecute" }];
  const byName = ({ placements }) =>
    new Map(placements.flatMap(({ workloads, allowed }) => workloads.map(({ kind, name }) => [kind + name, allowed])));
  const [whole, brief] = [place(items, options), place(items, { ...options, brief: true })];
  const wanted = [ofKind(items, "Pod").at(-1), ofKind(items, "Deployment").at(-1)];
  const workloads = wanted.map(({ kind, metadata: { name, namespace } }) => ({ kind, name, namespace }));
  const [all, few, some] = [whole, brief, place(items, { ...options, workloads })].map(byName);
  for (const [name, allowed] of [...few, ...some]) assert.deepEqual(allowed, all.get(name));
  assert.deepEqual([some.size, few.size + brief.omitted, few.has(`Pod${workloads[0].name}`)], [2, all.size, true]);
  const evictions = (result) => result.evictions.map((own) => JSON.stringify(own)).sort();
  assert.deepEqual(evictions(brief), evictions(whole));
  assert.ok(brief.omitted > few.size && whole.evictions.length > 0);
  assert.equal(place(items, { workloads: [{ kind: "Pod", name: "absent" }] }).diagnostics[0].code, "not-found");
});

test("an app on very many clusters fares in each outage as it does when that is asked alone", () => {
  const brief = ({ before, after, ...rest }) => ({ ...rest, serving: [before.serving, after.serving] });
  for (let seed = 1; seed <= 4; seed++) {
    const [items, { pick }] = [structuredClone(SHAPES.everywhere(45, 2)), random(seed)];
    const clusters = ofKind(items, "Cluster");
    pick(clusters).status.conditions = [{ type: "Ready", status: "False" }];
    pick(clusters).status.resourceSummary.allocatable.cpu = "100m";
    pick(clusters).metadata.labels.env = "test";
    pick(clusters).spec.taints = [{ key: "repair", effect: "NoSchedule" }];
    const seconds = [{ key: "example.com/outage", operator: "Exists", effect: "NoExecute", tolerationSeconds: 60 }];
    ofKind(items, "PropagationPolicy")[0].spec.placement.clusterTolerations = seconds;
    const switches = seed % 2 ? options : { now: NOW };
    for (const by of ["target", "region"]) {
      const { outages } = whatIfEach(items, by, switches);
      assert.ok(outages.filter(({ apps }) => apps.length === 2).length > outages.length / 2);
      for (const { targets, apps } of outages.filter((own) => own.apps.length === 2)) {
        assert.deepEqual(apps.map(brief), whatIf(items, down(...targets), switches).apps.map(brief));
        assert.ok(Object.keys(apps[0].before.clusters).length <= targets.length + 1);
      }
    }
  }
});

test("apps that are scheduled once for all their like get the clusters that a fleet gives each", () => {
  const [items, { pick }] = [structuredClone(SHAPES.dynamicWeights(12)), random(1)];
  for (const { spec } of ofKind(items, "Deployment")) {
    spec.replicas = pick([2, 6]);
    spec.template.spec.containers[0].resources.requests.cpu = pick(["100m", "300"]);
  }
  const fleet = new Fleet(options);
  fleet.apply(items);
  const clustersOf = ({ apps }) => Object.fromEntries(apps.map(({ app, before }) => [app.name, before.clusters]));
  const stored = fleet
    .list("ResourceBinding")
    .map(({ spec }) => [
      spec.resource.name,
      Object.fromEntries(spec.clusters.map(({ name, replicas }) => [name, replicas])),
    ]);
  assert.deepEqual(clustersOf(whatIf(items, [], options)), Object.fromEntries(stored));
});

test("with thousands of nodes and apps with no pods, one node stands for those like it", () => {
  const nodes = times(2000, (at) => node(`${"abc"[at % 3]}${at}`, at < 6 ? { disk: "ssd" } : {}));
  const kinds = [{}, spread("app1"), { nodeSelector: { disk: "ssd" } }];
  const items = [...nodes, ...times(300, (at) => deployment(`app${at}`, 1 + (at % 2), at < 3 ? kinds[at] : {}))];
  const { outages, diagnostics } = whatIfEach(items, "target", options);
  assert.deepEqual([outages.length, outages.flatMap((own) => [own.name, ...own.alike]).length], [6, 2000]);
  assert.ok(diagnostics.every(({ severity }) => severity !== "error"));
  const unsure = (apps) => apps.flatMap(({ app, survives }) => (survives ? [] : app.name)).sort();
  for (const { alike, apps } of outages)
    assert.deepEqual(unsure(whatIf(items, down(alike.at(-1)), options).apps), unsure(apps));
  assert.equal(diff(items, items).compared.outages, 2003);
});

test("every shape of the benchmarks is sound input", () => {
  for (const shape of Object.values(SHAPES)) {
    assert.deepEqual(
      check(shape(10), options).diagnostics.filter(({ severity }) => severity === "error"),
      [],
    );
  }
});
