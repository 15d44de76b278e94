// The main job, which every way of loading the package must do.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const path = (name) => fileURLToPath(new URL(`../samples/karmada/${name}`, import.meta.url));

export const files = [path("get-clusters.yaml"), path("get-policies.yaml")];
export const input = files.map((file) => readFileSync(file, "utf8"));

/** The call as source code, for scripts and pages. */
export const EVALUATE = `evaluate(${JSON.stringify(input)})`;

const sorted = (taints) => taints.map(({ key, value, effect }) => `${key}=${value ?? ""}:${effect}`).sort();

export function assertExpected({ targets }) {
  const expected = Object.entries(JSON.parse(readFileSync(path("expected-taints.json"), "utf8")));
  assert.deepEqual(
    Object.fromEntries(targets.map(({ name, taints }) => [name, sorted(taints)])),
    Object.fromEntries(expected.map(([name, taints]) => [name, sorted(taints)])),
  );
}
