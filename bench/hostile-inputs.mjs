// Inputs that press on each limit.

const FAULTS = 200_000;
const POLICY = "apiVersion: policy.karmada.io/v1alpha1\nkind: ClusterTaintPolicy\nmetadata: {name: p}\n";
const FIRES = 'addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]';
const CLUSTER = 'kind: Cluster\nstatus: {conditions: [{type: Ready, status: "True"}]}\n---\n';

/** @type {(count: number, make: (index: number) => string, separator?: string) => string} */
const repeat = (count, make, separator = "") =>
  Array.from({ length: count }, (_, index) => make(index)).join(separator);

/** @type {(levels: number, wrap: (inner: object) => object) => object} */
const nest = (levels, wrap) => Array.from({ length: levels }).reduce(wrap, {});

/** @type {Record<string, () => string | object>} */
export const hostile = {
  "100,000 levels of brackets": () => "[".repeat(100_000) + "]".repeat(100_000),
  "100,000 levels of JSON objects": () => `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`,
  "100,000 levels of dashes": () => `${"- ".repeat(100_000)}x`,
  "100,000 levels of objects": () => nest(100_000, (inner) => ({ inner })),
  "an alias bomb": () => `a0: &a0 [x]\n${repeat(40, (i) => `a${i + 1}: &a${i + 1} [${`*a${i}, `.repeat(9)}]\n`)}`,
  "a merge bomb": () => `a0: &a0 {x: 1}\n${repeat(40, (i) => `a${i + 1}: &a${i + 1} {<<: [*a${i}, *a${i}]}\n`)}`,
  "a bomb of shared objects": () => nest(60, (inner) => ({ a: inner, b: inner })),
  "200,000 unknown fields": () => POLICY + repeat(FAULTS, (i) => `taint${i}: 1\n`),
  "200,000 unquoted values on one line": () => `kind: Cluster\nspec: {zones: [${"1,".repeat(FAULTS)}]}`,
  "200,000 doubled keys": () => `kind: Cluster\nmetadata:\n  labels:\n${"    a: b\n".repeat(FAULTS)}`,
  "200,000 missing separators": () => "kind: Cluster\n".repeat(FAULTS),
  "200,000 broken documents": () => "a: [\n---\n".repeat(FAULTS),
  "200,000 broken items": () => `items:\n${"- a: b: c\n".repeat(FAULTS)}`,
  "200,000 unknown items on one line": () => `[${'{"a":1},'.repeat(FAULTS)}]`,
  "200,000 taints that void the update": () =>
    `${CLUSTER}${POLICY}spec: {${FIRES}, taints: [${repeat(FAULTS, (i) => `{key: -${i}x, effect: NoSchedule}`, ",")}]}`,
};
