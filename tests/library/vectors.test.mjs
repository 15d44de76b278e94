// The recorded answers of Karmada and Kubernetes, through the built package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as lib from "kubetaint";

const AS_RECORDED = { karmada: { allowPreferNoSchedule: false } };
const format = (t) => `${t.key}${t.value ? `=${t.value}` : ""}:${t.effect}`;
const sorted = (taints) => (taints ?? []).map(format).sort();
const sameTaints = (got, want) => assert.deepEqual(sorted(got), sorted(want));
const errors = (result) => result.diagnostics.filter((d) => d.severity === "error");
const noErrors = (result) =>
  assert.deepEqual(
    errors(result).map((d) => d.message),
    [],
  );
const someError = (result) => assert.ok(errors(result).length > 0, "expected an error diagnostic");

const sets = {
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
};

for (const [name, check] of Object.entries(sets)) {
  test(name, async () => {
    const lines = readFileSync(new URL(`../vectors/${name}.jsonl`, import.meta.url), "utf8")
      .trim()
      .split("\n");
    for (const { id, input, expect } of lines.map((line) => JSON.parse(line))) {
      try {
        await check(input, expect);
      } catch (cause) {
        throw new Error(`${id}: ${cause.message}`, { cause });
      }
    }
  });
}
