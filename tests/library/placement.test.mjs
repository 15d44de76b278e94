// Where workloads may run. `tests/cases/README.md` gives the form of the cases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import yaml from "js-yaml";
import { applyFixes, checkTolerations, explainPlacement, place } from "kubetaint";
import { cases, NOW } from "../support/cases.mjs";
import { random } from "../support/random.mjs";

const options = { now: NOW };
const sample = (name) => readFileSync(new URL(`../samples/kubernetes/${name}`, import.meta.url), "utf8");
const faults = ({ diagnostics }) => diagnostics.filter((d) => d.severity !== "info");
const caseText = (name) => cases("placement").find((found) => found.name === `${name}.yaml`).text;

for (const { name, text, expected } of cases("placement")) {
  test(name, () => {
    const result = place(text, options);
    const lines = result.placements.flatMap(({ workloads, allowed, blocked, evictedFrom }) =>
      [
        ...(allowed.length > 0 ? [`allowed ${allowed}`] : []),
        ...blocked.map(({ targets }) => `blocked ${targets}`),
        ...evictedFrom.map(({ targets, afterSeconds }) => `evicted from ${targets} after ${afterSeconds}`),
      ].map((line) => `${workloads.map((ref) => ref.name)} ${line}`),
    );
    assert.deepEqual(lines, expected("place"));
    assert.deepEqual(
      result.evictions.map(
        (e) => `${e.workload.name} from ${e.target} after ${e.afterSeconds}${e.stranded ? " stranded" : ""}`,
      ),
      expected("eviction"),
    );
    assert.deepEqual(
      faults(result)
        .map((d) => d.code)
        .sort(),
      expected("code").sort(),
    );
    for (const line of expected("explain")) {
      const [, workload, target, summary] = /^(\S+) (\S+) (.*)/.exec(line);
      const ref = result.placements
        .flatMap((placement) => placement.workloads)
        .find((found) => found.name === workload);
      const told = explainPlacement(text, ref, target, options);
      const summaries = [told.placementSummary, told.evictionSummary, ...told.reasons.map((reason) => reason.summary)];
      assert.ok(summaries.includes(summary), summaries.join("\n"));
    }
  });
}

test("with the two tolerations swapped, the pod stays for good", () => {
  const swapped = caseText("first-toleration-wins").replace(/( {2}- \{operator.*\n)(.*\n)/, "$2$1");
  const result = place(swapped, options);
  assert.deepEqual([result.placements[0].evictedFrom, faults(result)], [[], []]);
});

test("once their types are fixed, both pods fit", () => {
  const text = caseText("wrong-yaml-types");
  const result = place(
    applyFixes(
      text,
      faults(place(text)).map((d) => d.fix),
    ),
  );
  assert.deepEqual(
    [result.placements.map((placement) => placement.allowed), faults(result)],
    [[["alder"], ["alder"]], []],
  );
});

test("each switch that is off is named, and nobody is evicted", () => {
  for (const [karmada, flag] of [
    [{ allowNoExecute: false }, "--allow-no-execute-taint-policy"],
    [{ evictOnNoExecute: false }, "--enable-no-execute-taint-eviction` is off"],
    [{ failover: false }, "Failover feature gate is off"],
  ]) {
    const { placements, diagnostics } = place(caseText("three-switches"), { karmada });
    assert.deepEqual(
      placements.flatMap((placement) => placement.evictedFrom),
      [],
    );
    assert.ok(
      diagnostics.some((d) => d.message.includes(flag)),
      flag,
    );
  }
});

test("misplaced tolerations are shown their place", () => {
  assert.deepEqual(
    faults(place(caseText("misplaced-tolerations"))).map((d) => d.message),
    [
      "`tolerations` belongs at spec.template.spec.tolerations",
      "`tolerations` belongs at spec.tolerations",
      "unknown field `toleration`; did you mean `tolerations`?",
      "`tolerations` belongs at spec.placement.clusterTolerations",
      "`clusterTolerations` belongs at spec.tolerations",
    ],
  );
});

test("tolerations in an init container are shown their place", () => {
  const pod = {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "p" },
    spec: { initContainers: [{ tolerations: [] }] },
  };
  assert.deepEqual(
    faults(place(pod))
      .filter((d) => d.severity === "error")
      .map((d) => d.message),
    ["`tolerations` belongs at spec.tolerations"],
  );
});

test("a name without a namespace means the default one first, and otherwise any", () => {
  const pod = (namespace) => ({ apiVersion: "v1", kind: "Pod", metadata: { name: "p", namespace }, spec: {} });
  const found = (...pods) =>
    explainPlacement([sample("get-nodes.yaml"), ...pods], { kind: "Pod", name: "p" }, "cp-1").workload;
  assert.equal(found(pod("shop"), pod("default")).namespace, "default");
  assert.deepEqual(found(pod("shop"), pod()), { kind: "Pod", name: "p" });
  assert.equal(found(pod("shop"), pod("post")).namespace, "shop");
});

test("only a binding that is let past a taint is told so", () => {
  const notes = (name) => place(caseText(name), options).diagnostics.filter((d) => d.code === "taint-check-skipped");
  assert.match(notes("noschedule-does-not-keep-out")[0].message, /for ResourceBinding post\/indexer-deployment$/);
  assert.deepEqual(
    notes("applied-placement-decides-eviction").map((d) => d.message.split(" for ").at(-1)),
    ["ResourceBinding x"],
  );
  assert.deepEqual(notes("three-switches"), []);
});

test("the sample workloads raise only the two true alarms", () => {
  const result = place([sample("get-workloads.yaml"), sample("get-nodes.yaml")]);
  assert.deepEqual(
    faults(result).map((d) => `${d.code} ${d.object.name}`),
    ["stranded-workload db-0", "near-miss-toleration trainer"],
  );
  assert.deepEqual(
    result.evictions.map((e) => [e.workload.name, e.target, e.afterSeconds]),
    [["db-0", "worker-3", 6000]],
  );
  assert.equal(result.placements.flatMap((placement) => placement.workloads).length, 8);
});

test("a described pod is placed as its YAML is", () => {
  const trainer = (file) => {
    const { placements } = place([sample(file), sample("describe-nodes.txt")]);
    const { tolerations, ...rest } = placements.find(({ workloads }) => workloads[0].name === "trainer");
    return { ...rest, keys: tolerations.map((t) => [t.key, t.value, t.effect, t.tolerationSeconds]).sort() };
  };
  assert.deepEqual(trainer("describe-pod.txt"), trainer("get-workloads.yaml"));
});

test("the explanation names who injected the toleration that was taken", () => {
  const input = [sample("get-workloads.yaml"), sample("get-nodes.yaml")];
  const by = (kind, name) =>
    explainPlacement(input, { kind, name }, "worker-3").taints.map((verdict) => verdict.injectedBy);
  assert.deepEqual(by("Deployment", "web"), [undefined, "DefaultTolerationSeconds admission"]);
  assert.deepEqual(by("DaemonSet", "gpu-exporter"), [undefined, "the DaemonSet controller"]);
});

test("checkTolerations reports what admission would refuse, and only then", () => {
  const tolerations = [{ key: "k", operator: "Exists", tolerationSeconds: 5 }];
  assert.equal(checkTolerations([], tolerations).diagnostics[0].path, "tolerations[0].tolerationSeconds");
  assert.deepEqual(checkTolerations([], tolerations, { platform: "karmada" }), {
    schedulable: true,
    untolerated: [],
    evictAfterSeconds: null,
  });
  assert.throws(() => checkTolerations([], [], { platform: "k8s" }), TypeError);
});

test("place agrees with checkTolerations, and the remedy lets the pod on for good", () => {
  let remedies = 0;
  for (let seed = 0; seed < 200; seed++) {
    const { pick, some, maybe } = random(seed);
    const taint = (i) => ({
      key: ["y", "k", "10"][i],
      value: maybe(pick(["1", "on"])),
      effect: pick(["NoSchedule", "NoExecute", "PreferNoSchedule"]),
    });
    const nodes = ["a", "b", "c"].map((name) => ({
      kind: "Node",
      metadata: { name },
      spec: { taints: some(3, taint) },
    }));
    const timed = () => ({
      key: maybe("k"),
      operator: "Exists",
      effect: "NoExecute",
      tolerationSeconds: maybe(pick([0, 9])),
    });
    const pod = (tolerations) => ({ kind: "Pod", metadata: { name: "p" }, spec: { tolerations } });
    const own = some(2, timed);
    const [{ tolerations, allowed, evictedFrom }] = place([...nodes, pod(own)]).placements;
    for (const {
      metadata: { name },
      spec,
    } of nodes) {
      const { schedulable, evictAfterSeconds } = checkTolerations(spec.taints, tolerations);
      assert.equal(allowed.includes(name), schedulable);
      assert.equal(evictedFrom.find(({ targets }) => targets.includes(name))?.afterSeconds ?? null, evictAfterSeconds);
      const { remedy } = explainPlacement([...nodes, pod(own)], { kind: "Pod", name: "p" }, name);
      assert.equal(remedy === undefined, schedulable && evictAfterSeconds === null);
      if (!remedy) continue;
      remedies++;
      const text = `kind: Pod\nmetadata: {name: p}\nspec:\n  tolerations:\n${(remedy.yaml + (own.length ? yaml.dump(own, { skipInvalid: true }) : "")).replace(/^(?=.)/gm, "  ")}`;
      const after = explainPlacement([...nodes, text], { kind: "Pod", name: "p" }, name);
      assert.deepEqual(
        [after.allowed, after.evictAfterSeconds, after.diagnostics.filter((d) => d.severity === "error")],
        [true, null, []],
      );
    }
  }
  assert.ok(remedies > 100);
});
