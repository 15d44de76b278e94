// Whether a change is harm: on real nodes, and on the stand-in cluster.

import assert from "node:assert/strict";
import { test } from "node:test";
import { diff } from "kubetaint";
import { apart, autoscaler, budget, deployment, HOST, nodes, object, spread, ZONE } from "../support/manifests.mjs";
import { noErrors } from "../support/vectors.mjs";

const web = (replicas, pod) => deployment("web", replicas, pod);
const safe = (pod) => web(3, { ...spread("web"), ...pod });
const rollout = (...args) => ({ ...web(...args), apiVersion: "argoproj.io/v1alpha1", kind: "Rollout" });
const prometheus = (spec) => object("monitoring.coreos.com/v1", "Prometheus", "web", spec);
const postgres = (spec) => object("postgresql.cnpg.io/v1", "Cluster", "web", spec);
const unknown = (spec) => object("example.com/v1", "SearchCluster", "web", spec);
const keda = (minReplicaCount) =>
  object("keda.sh/v1alpha1", "ScaledObject", "web", { scaleTargetRef: { name: "web" }, minReplicaCount });
const paused = (own) => ({
  ...own,
  metadata: { ...own.metadata, annotations: { "autoscaling.keda.sh/paused-replicas": "0" } },
});
const claim = (name) =>
  object("v1", "PersistentVolumeClaim", name, { accessModes: ["ReadWriteMany"], volumeName: name });
const mounting = (claimName) => safe({ volumes: [{ name: "data", persistentVolumeClaim: { claimName } }] });
const DEBUG = object("v1", "Pod", "debug", { containers: [{ name: "shell" }] });
const SPOT = { tolerations: [{ key: "spot", operator: "Exists" }] };

/** Each has the two sides, the verdict on six real nodes, and the one with no nodes where that is another. */
const CASES = {
  "nothing changes": [[safe()], [safe()], "same"],
  "an image is bumped": [[safe()], [safe({ image: "app:2" })], "same"],
  "the image of an app with one replica is bumped": [[web(1)], [web(1, { image: "app:2" })], "same"],
  "three replicas become one": [[safe()], [web(1, spread("web"))], "worse"],
  "three replicas that nothing keeps apart become one": [[web(3)], [web(1)], "worse"],
  "one replica becomes three": [[web(1)], [web(3)], "better"],
  "three replicas become four": [[safe()], [web(4, spread("web"))], "neutral"],
  "an app is scaled to nothing": [[safe()], [web(0, spread("web"))], "worse"],
  "an app is deleted": [[safe()], [], "neutral"],
  "an app is added": [[], [web(1)], "neutral"],
  "a spread is dropped": [[safe()], [web(3)], "worse"],
  "a spread becomes a wish": [[safe()], [web(3, spread("web", ZONE, "ScheduleAnyway"))], "worse"],
  "a wish to spread is dropped": [[web(3, spread("web", ZONE, "ScheduleAnyway"))], [web(3)], "worse"],
  "a spread by zone becomes one by node": [[web(2, spread("web"))], [web(2, spread("web", HOST))], "worse"],
  "a spread no longer selects its own pods": [[safe()], [web(3, spread("other"))], "worse"],
  "a spread is added": [[web(3)], [safe()], "better"],
  "an anti-affinity is dropped": [[web(2, apart("web"))], [web(2)], "worse"],
  "more replicas than zones must keep apart": [[web(3, apart("web", ZONE))], [web(4, apart("web", ZONE))], "worse"],
  "a budget blocks every drain": [[safe()], [safe(), budget("web", { maxUnavailable: 0 })], "worse"],
  "a budget blocks a drain that a bare pod has kubectl refuse anyway": [
    [safe(), DEBUG],
    [safe(), DEBUG, budget("web", { maxUnavailable: 0 })],
    "worse",
  ],
  "a budget is tightened until it blocks": [
    [safe(), budget("web", { minAvailable: 2 })],
    [safe(), budget("web", { minAvailable: "100%" })],
    "worse",
  ],
  "replicas fall to what the budget demands": [
    [safe(), budget("web", { minAvailable: 2 })],
    [web(2, spread("web")), budget("web", { minAvailable: 2 })],
    "worse",
  ],
  "the last budget is deleted": [[safe(), budget("web", { minAvailable: 2 })], [safe()], "worse"],
  "a budget that blocked is loosened": [
    [safe(), budget("web", { minAvailable: 3 })],
    [safe(), budget("web", { minAvailable: 2 })],
    "better",
  ],
  "an image is bumped beside a budget that blocks": [
    [safe(), budget("web", { minAvailable: 3 })],
    [safe({ image: "app:2" }), budget("web", { minAvailable: 3 })],
    "same",
  ],
  "an autoscaler takes over the replicas": [[safe()], [web(undefined, spread("web")), autoscaler("web", 3)], "same"],
  "an autoscaler's least falls to one": [[web(), autoscaler("web", 3)], [web(), autoscaler("web", 1)], "worse"],
  "the last autoscaler is deleted": [[web(), autoscaler("web", 3)], [web()], "worse"],
  "KEDA's least falls to one": [[web(), keda(3)], [web(), keda(1)], "worse"],
  "KEDA is paused at nothing": [[web(), keda(3)], [web(), paused(keda(3))], "worse"],
  "a claim that is in use is deleted": [[mounting("data"), claim("data")], [mounting("data")], "not-compared"],
  "a claim's name is misspelt": [[mounting("data"), claim("data")], [mounting("dta"), claim("data")], "not-compared"],
  "a ServiceAccount that is in use is deleted": [
    [safe({ serviceAccountName: "web" }), object("v1", "ServiceAccount", "web")],
    [safe({ serviceAccountName: "web" })],
    "not-compared",
  ],
  "the last PriorityClass is deleted": [
    [safe({ priorityClassName: "high" }), { kind: "PriorityClass", metadata: { name: "high" }, value: 9 }],
    [safe({ priorityClassName: "high" })],
    "not-compared",
  ],
  "a Secret from elsewhere is newly used": [[safe()], [safe({ imagePullSecrets: [{ name: "pull" }] })], "same"],
  "a Rollout falls to one replica": [[rollout(3)], [rollout(1)], "worse"],
  "a Prometheus falls to one replica": [[prometheus({ replicas: 2 })], [prometheus({})], "worse"],
  "a Postgres stops keeping its instances apart": [
    [postgres({ instances: 3 })],
    [postgres({ instances: 3, affinity: { enablePodAntiAffinity: false } })],
    "worse",
  ],
  "a kind that is not understood changes": [
    [safe(), unknown({ replicas: 3 })],
    [safe(), unknown({ replicas: 1 })],
    "not-compared",
  ],
  "a kind that is not understood stays": [
    [safe(), unknown({ replicas: 3 })],
    [safe(), unknown({ replicas: 3 })],
    "same",
  ],
  "a request outgrows every node": [[safe()], [safe({ cpu: "5" })], "worse", "not-compared"],
  "a request grows a little": [[safe()], [safe({ cpu: "200m" })], "same", "not-compared"],
  "a selector matches no node": [[safe()], [safe({ nodeSelector: { disk: "ssd" } })], "worse", "not-compared"],
  "a toleration is removed": [[safe(SPOT)], [safe()], "same", "not-compared"],
  "an app is pinned to one zone": [
    [web(2, apart("web"))],
    [web(2, { ...apart("web"), nodeSelector: { [ZONE]: "a" } })],
    "worse",
  ],
};

for (const [name, [before, after, onNodes, onNone = onNodes]] of Object.entries(CASES)) {
  test(`${name}: ${onNodes}, and with no nodes ${onNone}`, () => {
    for (const [cluster, verdict] of [
      [nodes("a1 a2 b1 b2 c1 c2"), onNodes],
      [[], onNone],
    ]) {
      const found = diff([...cluster, ...before], [...cluster, ...after], { whole: true });
      noErrors(found);
      assert.equal(found.verdict, verdict, JSON.stringify([cluster.length, found.apps, found.uncompared]));
      const named = [...found.apps.filter((own) => own.verdict === "worse"), ...found.uncompared];
      const blamed = verdict === "worse" || verdict === "not-compared" ? ["web"] : [];
      assert.deepEqual([...new Set(named.map(({ app }) => app?.name))], blamed);
    }
  });
}

test("apps share the nodes' room, so one that grows can leave another without any", () => {
  const side = (cpu) => [...nodes("a1 b1"), deployment("big", 2, { cpu }), deployment("web", 2, { cpu: "2" })];
  const { verdict, apps } = diff(side("2"), side("3"));
  assert.deepEqual([verdict, apps[0].type], ["worse", "down"]);
});
