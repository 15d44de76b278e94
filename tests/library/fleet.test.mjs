import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Fleet, formatTaint, parseYaml } from "kubetaint";

const NOW = "2026-02-01T00:00:00Z";
const TOKYO = { kind: "Cluster", name: "tokyo" };
const OUTAGE = { kind: "ClusterTaintPolicy", name: "outage" };
const ready = (status) => ({ status: { conditions: [{ type: "Ready", status }] } });
const cluster = (name, status) => ({
  apiVersion: "cluster.karmada.io/v1alpha1",
  kind: "Cluster",
  metadata: { name },
  ...ready(status),
});
const when = (status) => [{ conditionType: "Ready", operator: "In", statusValues: [status] }];
const policy = (key = "outage", effect = "NoExecute") => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterTaintPolicy",
  metadata: { name: "outage" },
  spec: { addOnConditions: when("False"), removeOnConditions: when("True"), taints: [{ key, effect }] },
});
const BINDING = `
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: {name: web, namespace: shop}
spec:
  clusters: [{name: tokyo}]
  placement:
    clusterTolerations: [{key: outage, operator: Exists, effect: NoExecute, tolerationSeconds: 120}]
`;
const brief = ({ type, at, taint, by }) => [at.slice(14, 19), type, taint.key, by?.name].filter(Boolean).join(" ");
const taintsOf = (fleet, ref) => (fleet.get(ref).spec.taints ?? []).map(formatTaint);
const refusal = (code) => ({ name: "KubetaintError", code });

function rehearsal(...input) {
  const fleet = new Fleet({ now: NOW });
  fleet.apply([cluster("tokyo", "True"), BINDING, ...input]);
  const events = [];
  fleet.subscribe((event) => events.push(brief(event)));
  return { fleet, events };
}

test("an outage is told in order, with its causes", () => {
  const { fleet, events } = rehearsal(policy());
  fleet.patch(TOKYO, ready("False"));
  fleet.advance(60);
  fleet.patch(TOKYO, ready("True"));
  fleet.patch(TOKYO, ready("False"));
  assert.deepEqual(fleet.advance(600).map(brief), ["03:00 eviction-done outage"]);
  const down = (at) => [
    `${at} taint-added outage outage`,
    `${at} taint-added cluster.karmada.io/not-ready cluster-not-ready`,
    `${at} eviction-scheduled outage`,
  ];
  assert.deepEqual(events, [
    ...down("00:00"),
    "01:00 taint-removed outage outage",
    "01:00 taint-removed cluster.karmada.io/not-ready cluster-not-ready",
    "01:00 eviction-cancelled outage",
    ...down("01:00"),
    "03:00 eviction-done outage",
  ]);
  assert.deepEqual(fleet.get({ kind: "ResourceBinding", namespace: "shop", name: "web" }).spec.clusters ?? [], []);
});

test("a voided update is told once, and lands when its cause is gone", () => {
  const { fleet, events } = rehearsal(policy(), { ...policy("bad key"), metadata: { name: "bad" } });
  fleet.patch(TOKYO, ready("False"));
  fleet.patch(TOKYO, { metadata: { labels: { a: "b" } } });
  assert.deepEqual(
    events.filter((event) => event.includes("voided")),
    ["00:00 update-voided bad key bad"],
  );
  fleet.delete({ kind: "ClusterTaintPolicy", name: "bad" });
  assert.ok(taintsOf(fleet, TOKYO).includes("outage:NoExecute"));
});

test("each refusal has its code", () => {
  const { fleet } = rehearsal(policy());
  const stale = fleet.get(TOKYO);
  fleet.patch(TOKYO, ready("False"));
  assert.throws(() => fleet.create(policy()), refusal("already-exists"));
  assert.throws(() => fleet.replace(stale), refusal("conflict"));
  assert.throws(() => fleet.delete({ kind: "Node", name: "tokyo" }), refusal("not-found"));
  assert.throws(() => fleet.patch(OUTAGE, { spec: { taints: null } }), { ...refusal("invalid"), message: /taints/ });
  assert.throws(() => fleet.patch(OUTAGE, { metadata: { name: "other" } }), refusal("invalid"));
  assert.throws(() => fleet.create({ kind: "ConfigMap", metadata: { name: "a" } }), refusal("invalid"));
  for (const wrong of [
    () => fleet.advance(-1),
    () => fleet.get("tokyo"),
    () => fleet.subscribe(),
    () => fleet.observe({}),
  ]) {
    assert.throws(wrong, TypeError);
  }
  fleet.dispose();
  fleet.dispose();
  assert.throws(() => fleet.list(), refusal("disposed"));
});

test("a mirror keeps what the real server sent, and previews a draft on it", () => {
  const fleet = new Fleet({ now: NOW });
  const real = { ...cluster("tokyo", "False"), metadata: { name: "tokyo", resourceVersion: "812" }, spec: {} };
  for (const object of [real, parseYaml(BINDING)[0]]) fleet.observe({ type: "ADDED", object });
  assert.deepEqual(fleet.get(TOKYO), real);
  const { targets, evictions } = fleet.preview(policy());
  assert.ok(targets[0].gained.some(({ key }) => key === "outage"));
  assert.deepEqual(
    evictions.map(({ target, afterSeconds, stranded }) => [target, afterSeconds, stranded]),
    [["tokyo", 120, true]],
  );
  fleet.observe({ type: "DELETED", object: real });
  assert.equal(fleet.get(TOKYO), undefined);
});

test("a preview names the taint that a changed policy leaves behind", () => {
  const { fleet } = rehearsal(policy());
  fleet.patch(TOKYO, ready("False"));
  const [{ gained, lost, leftBehind }] = fleet.preview(policy("renamed", "NoSchedule")).targets;
  assert.deepEqual(
    [gained, lost, leftBehind].map((taints) => taints.map(formatTaint)),
    [["renamed:NoSchedule"], [], ["outage:NoExecute"]],
  );
});

test("a listener may write or throw, and the others still hear everything in order", () => {
  const { fleet, events } = rehearsal(policy());
  const stop = fleet.subscribe(() => {
    stop();
    fleet.patch(TOKYO, ready("True"));
    throw new Error("from the listener");
  });
  assert.throws(() => fleet.patch(TOKYO, ready("False")), /from the listener/);
  assert.deepEqual(
    events.map((event) => event.split(" ")[1]),
    ["taint-added", "taint-added", "eviction-scheduled", "taint-removed", "taint-removed", "eviction-cancelled"],
  );
});

test("a snapshot of version 1 opens whole, with its timer running", () => {
  const stored = JSON.parse(readFileSync(new URL("../cases/formats/fleet-snapshot-1.json", import.meta.url), "utf8"));
  const fleet = Fleet.restore(stored);
  assert.deepEqual(
    fleet.list(),
    stored.entries.map(({ object }) => object),
  );
  assert.deepEqual(fleet.advance(89).map(brief), []);
  assert.deepEqual(fleet.advance(0.5).map(brief), ["02:00 eviction-done outage"]);
});

test("a damaged or newer snapshot is refused, and says which", () => {
  const snapshot = rehearsal(policy()).fleet.snapshot();
  assert.throws(() => Fleet.restore({ ...snapshot, version: 2 }), refusal("unsupported-snapshot"));
  for (const field of Object.keys(snapshot)) {
    assert.throws(() => Fleet.restore({ ...snapshot, [field]: "x" }), {
      ...refusal("invalid-snapshot"),
      message: new RegExp(field),
    });
  }
  assert.throws(() => Fleet.restore({ ...snapshot, entries: [{ object: {} }] }), { message: /entries\[0\]/ });
});
