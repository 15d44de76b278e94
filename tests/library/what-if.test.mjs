// What whatIf and whatIfEach promise about their arguments and results.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Fleet, whatIf, whatIfEach } from "kubetaint";
import { NOW } from "../support/cases.mjs";
import { deployment, nodes, object } from "../support/manifests.mjs";

const FILES = ["fleet/clusters", "policies/outage", "apps/web", "apps/ledger", "apps/search"];
const input = FILES.map((name) => readFileSync(new URL(`../../examples/gitops/${name}.yaml`, import.meta.url), "utf8"));
const options = { now: NOW, karmada: { failover: true } };
const down = (...names) => ({ type: "down", targets: { names } });
const outcomes = (apps) => apps.map(({ app, outcome }) => `${app.name} ${outcome}`);

test("the answer is plain data, with the worst app first", () => {
  const result = whatIf(input, [{ type: "down", targets: { selector: "region=eu" } }], options);
  assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
  assert.deepEqual(outcomes(result.apps), ["ledger down", "web moves", "search reduced"]);
  assert.deepEqual(
    result.targets.map(({ name }) => name),
    ["oslo", "dublin"],
  );
});

test("an incident that matches nothing is an error with near names, and gives no apps", () => {
  const { apps, diagnostics } = whatIf(input, [down("oslo"), down("tokio")]);
  const [{ code, path, message }] = diagnostics.filter(({ severity }) => severity === "error");
  assert.deepEqual([apps, code, path], [[], "not-found", "incidents[1]"]);
  assert.match(message, /tokyo/);
});

test("each outage of whatIfEach is what whatIf gives for it", () => {
  for (const by of ["target", "region", { label: "env" }]) {
    const { outages } = whatIfEach(input, by, options);
    assert.ok(outages.length > 1);
    for (const { targets, apps, moved } of outages) {
      const all = whatIf(input, [down(...targets)], options).apps;
      const suffering = all.filter(({ outcome, survives }) => !survives || !["moves", "unaffected"].includes(outcome));
      const moving = all.filter(({ outcome, survives }) => survives && outcome === "moves");
      assert.deepEqual([apps, moved], [suffering, moving.length]);
    }
  }
});

test("progress is told up to the end, and what the listener throws reaches the caller", () => {
  const told = [];
  whatIfEach(input, "region", { onProgress: (done, count) => told.push(`${done}/${count}`) });
  assert.deepEqual(told, ["0/3", "1/3", "2/3", "3/3"]);
  const onProgress = () => assert.fail("stop");
  assert.throws(() => whatIfEach(input, "region", { onProgress }), { message: "stop" });
  assert.equal(whatIfEach(input, "region").outages.length, 3);
});

test("a Fleet gives the same outcomes, and stays as it is", () => {
  const fleet = new Fleet(options);
  fleet.apply(input);
  const before = fleet.snapshot();
  assert.deepEqual(outcomes(fleet.whatIf([down("oslo")]).apps), outcomes(whatIf(input, [down("oslo")], options).apps));
  const harm = ({ outages }) => outages.map(({ name, apps }) => [name, outcomes(apps)]);
  assert.deepEqual(harm(fleet.whatIfEach("region")), harm(whatIfEach(input, "region", options)));
  assert.deepEqual(fleet.snapshot(), before);
});

test("a wrong argument throws TypeError", () => {
  const targets = { names: ["oslo"] };
  for (const [wrong, message] of [
    [() => whatIf(undefined, []), /input/],
    [() => whatIf(input), /incidents/],
    [() => whatIf(input, down("oslo")), /incidents/],
    [() => whatIf(input, [{ type: "flood", targets }]), /incidents/],
    [() => whatIf(input, [{ type: "down" }]), /targets/],
    [() => whatIf(input, [{ type: "down", targets: { name: "oslo" } }]), /names/],
    [() => whatIf(input, [{ type: "down", targets: { names: "oslo" } }]), /incidents/],
    [() => whatIf(input, [{ type: "taint", targets }]), /specs/],
    [() => whatIf(input, [{ type: "condition", targets, condition: "Ready", status: false }]), /incidents/],
    [() => whatIf(input, [], { karmada: { version: 1.14 } }), /version/],
    [() => whatIf(input, [], { karmada: { version: "latest" } }), /version/],
    [() => whatIf(input, [], { kubernetes: { admissionPlugins: ["AlwaysPullImages"] } }), /admissionPlugins/],
    [() => whatIf(input, [], { kubernetes: { defaultTolerationSeconds: 60 } }), /defaultTolerationSeconds/],
    [() => whatIfEach(input), /by/],
    [() => whatIfEach(input, "rack"), /by/],
    [() => whatIfEach(input, { label: 7 }), /by/],
    [() => whatIfEach(input, "zone", { onProgress: true }), /onProgress/],
    [() => new Fleet().whatIf("oslo"), /incidents/],
    [() => new Fleet().whatIfEach("rack"), /by/],
  ]) {
    assert.throws(wrong, { name: "TypeError", message }, String(wrong));
  }
});

test("a binding that a fleet made does not show that a copy runs on a full cluster", () => {
  const cluster = (name, cpu) => ({
    apiVersion: "cluster.karmada.io/v1alpha1",
    kind: "Cluster",
    metadata: { name },
    status: {
      conditions: [{ type: "Ready", status: "True" }],
      resourceSummary: { allocatable: { cpu: "8", pods: "100" }, allocated: { cpu } },
    },
  });
  const spec = { resourceSelectors: [{ apiVersion: "apps/v1", kind: "Deployment" }], placement: {} };
  const policy = object("policy.karmada.io/v1alpha1", "PropagationPolicy", "all", spec);
  const objects = [cluster("full", "8"), cluster("free", "0"), deployment("web", 2), policy];
  const fleet = new Fleet(options);
  fleet.apply(objects);
  for (const { apps } of [whatIf(objects, [down("free")], options), fleet.whatIf([down("free")])])
    assert.equal(apps[0].survives, null);
});

const webPod = (metadata) => ({
  ...object(
    "v1",
    "Pod",
    "web-0",
    { ...deployment("web", 1).spec.template.spec, nodeName: "a" },
    {
      labels: { app: "web" },
      ownerReferences: [{ apiVersion: "apps/v1", kind: "Deployment", name: "web", controller: true }],
      ...metadata,
    },
  ),
  status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
});

for (const deleted of ["nothing", "Namespace", "Deployment"]) {
  test(`a lost pod, when ${deleted} is being deleted`, () => {
    const objects = [{ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }, deployment("web", 1)];
    for (const { kind, metadata } of objects) if (kind === deleted) metadata.deletionTimestamp = NOW;
    const { apps } = whatIf([...nodes("a b"), ...objects, webPod()], [down("a")], options);
    assert.deepEqual(outcomes(apps), [deleted === "nothing" ? "web moves" : "web down"]);
  });
}

test("a drain is not sure to finish where a running pod has a finalizer", () => {
  const doubts = [[], ["example.com/hold"]].map((finalizers) => {
    const objects = [...nodes("a b"), deployment("web", 1), webPod({ finalizers })];
    return whatIf(objects, [{ type: "drain", targets: { names: ["a"] } }], options).drain[0].unchecked;
  });
  assert.deepEqual(doubts, [undefined, true]);
});
