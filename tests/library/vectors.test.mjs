// The recorded answers of the real controllers, through the built package.

import assert from "node:assert/strict";
import * as lib from "kubetaint";
import { noErrors, someError, testVectors } from "../support/vectors.mjs";

const AS_RECORDED = { karmada: { allowPreferNoSchedule: false } };
const READY = { conditions: [{ type: "Ready", status: "True" }] };
const format = (t) => `${t.key}${t.value ? `=${t.value}` : ""}:${t.effect}`;
const sorted = (taints) => (taints ?? []).map(format).sort();
const sameTaints = (got, want) => assert.deepEqual(sorted(got), sorted(want));
const errors = (result) => result.diagnostics.filter((d) => d.severity === "error");
const filled = (object) => Object.fromEntries(Object.entries(object).filter(([, v]) => v !== "" && v != null));
const sameTolerations = (got, want) => assert.deepEqual(got.map(filled), want.map(filled));
const podSpec = (spec) => ({ containers: [{ name: "main", image: "example.com/main:1" }], ...spec });
const pod = (spec) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "p", namespace: "default" },
  spec: podSpec(spec),
});
const node = (name, taints) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  spec: { taints },
  status: READY,
});

function taintsByName({ objects }, { taints }) {
  const result = lib.evaluate(objects);
  noErrors(result);
  assert.equal(result.targets.length, Object.keys(taints).length);
  for (const target of result.targets) sameTaints(target.taints, taints[target.name]);
}

testVectors({
  "readiness-taints": taintsByName,
  "readiness-manifests": ({ text }, { accepted }) => (accepted ? noErrors : someError)(lib.evaluate(text)),
  "ocm-taints": taintsByName,
  "ocm-placement"({ objects, now }, { allowed, droppedAfterSeconds }) {
    const result = lib.place(objects, { now });
    noErrors(result);
    const [placement] = result.placements;
    assert.deepEqual(placement.allowed, allowed);
    const dropped = placement.evictedFrom.flatMap((group) => group.targets.map((name) => [name, group.afterSeconds]));
    assert.deepEqual(Object.fromEntries(dropped.filter(([name]) => allowed.includes(name))), droppedAfterSeconds);
  },
  "karmada-taints"({ objects }, { taints }) {
    for (const input of [objects, JSON.stringify({ apiVersion: "v1", kind: "List", items: objects })]) {
      const result = lib.evaluate(input, AS_RECORDED);
      noErrors(result);
      assert.equal(result.targets.length, Object.keys(taints).length);
      for (const target of result.targets) sameTaints(target.taints, taints[target.name]);
    }
  },
  "node-taints"({ node }, { taints }) {
    const result = lib.evaluate(node);
    noErrors(result);
    sameTaints(result.targets[0].taints, taints);
  },
  "policy-manifests"({ text }, { accepted, taints }) {
    const cluster = {
      apiVersion: "cluster.karmada.io/v1alpha1",
      kind: "Cluster",
      metadata: { name: "member1", labels: { tier: "1" } },
      status: { conditions: [{ type: "Ready", status: "False" }] },
    };
    const result = lib.evaluate([cluster, { file: "policy.yaml", text }], AS_RECORDED);
    if (!accepted)
      return assert.ok(
        errors(result).some((d) => d.file === "policy.yaml" && d.line >= 1),
        "expected a positioned error",
      );
    noErrors(result);
    sameTaints(result.targets[0].taints, taints);
  },
  "pasted-inputs"({ sources }, { error, taints, flagged }) {
    const result = lib.evaluate(
      sources.map((source) => (source.base64 ? Buffer.from(source.base64, "base64") : source)),
    );
    if (flagged)
      return assert.ok(
        result.diagnostics.some((d) => d.severity !== "info" && d.line >= 1),
        "expected a positioned warning or error",
      );
    (error ? someError : noErrors)(result);
    assert.deepEqual(
      result.targets.map((target) => sorted(target.taints)),
      taints ? [sorted(taints)] : [],
    );
  },
  "node-validation": ({ node }, { valid }) => (valid ? noErrors : someError)(lib.evaluate(node)),
  "karmada-tolerations"({ taints, tolerations, now }, { schedulable, evictAfterSeconds, message }) {
    const got = lib.checkTolerations(taints, tolerations, { platform: "karmada", now });
    assert.deepEqual([got.schedulable, got.evictAfterSeconds], [schedulable, evictAfterSeconds]);
    if (message) assert.equal(`cluster(s) had untolerated taint {${format(got.untolerated[0])}}`, message);
  },
  "comparison-tolerations"({ taints, tolerations }, { schedulable }) {
    assert.equal(
      lib.checkTolerations(taints, tolerations, { kubernetes: { comparisonOperators: true } }).schedulable,
      schedulable,
    );
    assert.equal(lib.checkTolerations(taints, tolerations).schedulable, false);
  },
  "pod-placement": ({ taints, tolerations }, { schedulable }) =>
    assert.equal(lib.checkTolerations(taints, tolerations).schedulable, schedulable),
  "pod-eviction": ({ taints, tolerations }, { evictAfterSeconds }) =>
    assert.equal(lib.checkTolerations(taints, tolerations).evictAfterSeconds, evictAfterSeconds),
  "pod-preference"({ nodes, tolerations }, { node: best }) {
    const result = lib.place([...nodes.map((n) => node(n.name, n.taints)), pod({ tolerations })]);
    assert.equal(result.placements[0].allowed[0], best);
  },
  "pod-admission"({ tolerations }, expect) {
    const result = lib.place(pod({ tolerations }));
    if (!expect.valid) return someError(result);
    noErrors(result);
    sameTolerations(result.placements[0].tolerations, expect.tolerations);
  },
  "pod-injection"({ objects, ...kubernetes }, expect) {
    const result = lib.place(objects, { kubernetes });
    if (!expect.valid) return someError(result);
    noErrors(result);
    sameTolerations(result.placements[0].tolerations, expect.tolerations);
    assert.deepEqual(result.placements[0].nodeSelector ?? {}, expect.nodeSelector);
  },
  "daemonset-tolerations"(spec, { tolerations }) {
    const labels = { app: "d" };
    const result = lib.place({
      apiVersion: "apps/v1",
      kind: "DaemonSet",
      metadata: { name: "d" },
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec(spec) } },
    });
    sameTolerations(result.placements[0].tolerations, tolerations);
  },
  "kubectl-taint"({ taints, args, overwrite }, expect) {
    const edit = () => lib.editTaints(taints, args, { overwrite });
    if (expect.error) return assert.throws(edit, { name: "KubetaintError" });
    const got = edit();
    assert.deepEqual([got.operation, got.taints.map(format)], [expect.operation, expect.taints.map(format)]);
  },
  "node-registration": ({ node }, { taints }) => sameTaints(new lib.Fleet().create(node).spec.taints, taints),
  "karmada-history"({ steps }, { taintsAfterEachStep }) {
    const fleet = new lib.Fleet(AS_RECORDED);
    steps.forEach((step, index) => {
      if (step.create) fleet.create(step.create);
      else if (step.delete) fleet.delete(step.delete);
      else fleet.patch({ kind: step.patch.kind, name: step.patch.name }, step.patch.mergePatch);
      fleet.advance(1);
      for (const [name, taints] of Object.entries(taintsAfterEachStep[index])) {
        assert.deepEqual(
          [index, name, sorted(fleet.get({ kind: "Cluster", name }).spec.taints)],
          [index, name, sorted(taints)],
        );
      }
    });
  },
  "eviction-timeline"({ tolerations, steps }, { evictedAtSeconds }) {
    const fleet = new lib.Fleet();
    const nodeRef = { kind: "Node", name: "n" };
    const podRef = { kind: "Pod", namespace: "default", name: "p" };
    const createPod = () => fleet.create(pod({ nodeName: "n", tolerations }));
    for (const name of ["n", "healthy-1", "healthy-2", "healthy-3"]) fleet.create(node(name, []));
    let created = !steps.some((step) => step.createPod) && createPod();
    let evictedAt = null;
    for (let second = 0; second <= 60 && evictedAt === null; second++, fleet.advance(1)) {
      for (const step of steps.filter((s) => s.atSeconds === second)) {
        if (step.createPod) created = createPod();
        else if (step.taints) fleet.patch(nodeRef, { spec: { taints: step.taints } });
        else if (step.ready) fleet.patch(nodeRef, { status: { conditions: [{ type: "Ready", status: step.ready }] } });
        else fleet.patch(podRef, { spec: { tolerations: step.tolerations } });
      }
      if (created && !fleet.get(podRef)) evictedAt = second;
    }
    assert.equal(evictedAt, evictedAtSeconds);
  },
});
