// The apps of kinds that are not Kubernetes' own, and apps whose pods are not in the input.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, whatIf, whatIfEach } from "kubetaint";
import { apart, autoscaler, deployment, HOST, nodes, object, spread } from "../support/manifests.mjs";
import { noErrors } from "../support/vectors.mjs";

const lose = (objects, ...names) => {
  const found = whatIf([...nodes("a1 b1 c1"), ...objects], [{ type: "down", targets: { names } }]);
  noErrors(found);
  return found;
};
const codes = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== "info").map(({ code }) => code);

const { spec } = deployment("web", 3);
const keptApart = (labels) => ({
  podAntiAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOST, labelSelector: { matchLabels: labels } }],
  },
});
const pool = (roles) =>
  object("kafka.strimzi.io/v1beta2", "KafkaNodePool", "web", {
    replicas: 3,
    roles,
    template: { pod: { affinity: keptApart({ "strimzi.io/pool-name": "web" }) } },
  });

const THREE_REPLICAS = {
  "a Rollout": [object("argoproj.io/v1alpha1", "Rollout", "web", spec)],
  "any kind with a template and replicas": [object("apps.kruise.io/v1alpha1", "CloneSet", "web", spec)],
  "a Deployment that an autoscaler scales": [deployment("web"), autoscaler("web", 3)],
  "a Deployment whose template a Rollout runs": [
    deployment("web", 0),
    object("argoproj.io/v1alpha1", "Rollout", "web", { replicas: 3, workloadRef: { kind: "Deployment", name: "web" } }),
  ],
  "a Prometheus": [object("monitoring.coreos.com/v1", "Prometheus", "web", { replicas: 3 })],
  "an Alertmanager": [object("monitoring.coreos.com/v1", "Alertmanager", "web", { replicas: 3 })],
  "a CloudNativePG Cluster": [object("postgresql.cnpg.io/v1", "Cluster", "web", { instances: 3 })],
  "a Kafka": [object("kafka.strimzi.io/v1beta2", "Kafka", "web", { kafka: { replicas: 3 } })],
};

for (const [name, objects] of Object.entries(THREE_REPLICAS)) {
  test(`${name} is an app, whose replicas can be lost together while nothing keeps them apart`, () => {
    const { apps } = lose(objects, "a1");
    assert.deepEqual(
      apps.map(({ app, before, survives }) => [app.name, before.serving, survives === true]),
      [["web", 3, false]],
    );
  });
}

test("an app that needs a majority survives only with one", () => {
  const survives = (roles, ...lost) => lose([pool(roles)], ...lost).apps[0].survives === true;
  assert.deepEqual(
    [survives(["controller"], "a1"), survives(["controller"], "a1", "b1"), survives(["broker"], "a1", "b1")],
    [true, false, true],
  );
});

test("a kind that looks as if it makes pods is named as left out, and other kinds are not", () => {
  const left = (spec) => codes(lose([deployment("web", 1), object("example.com/v1", "Thing", "it", spec)], "a1"));
  assert.deepEqual([left({ replicas: 3 }), left({ host: "example.com" })], [["workload-left-out"], []]);
});

test("check finds the app for which the others leave no room", () => {
  const found = (cpu) => check([...nodes("a1 b1"), deployment("one", 2, { cpu }), deployment("two", 2, { cpu })]);
  assert.deepEqual([codes(found("2")), codes(found("3"))], [[], ["app-does-not-fit"]]);
});

test("with no nodes, apps are rehearsed on three zones that offer what they ask for", () => {
  const apps = [
    deployment("spread", 3, { ...spread("spread"), nodeSelector: { pool: "gpu" } }),
    deployment("apart", 5, apart("apart")),
  ];
  const { outages, diagnostics } = whatIfEach(apps, "zone");
  assert.ok(diagnostics.some(({ code }) => code === "stand-in-cluster"));
  assert.deepEqual(
    outages.map((outage) => outage.apps.filter(({ survives }) => survives !== true).map(({ app }) => app.name)),
    [["apart"], ["apart"], ["apart"]],
  );
});
