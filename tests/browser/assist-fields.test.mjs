// What the editors offer at each position, and that the library reads all of it. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { check, kinds } from "kubetaint";

const contents = `export * from "./fields.ts"; export * from "./complete.ts"; export { EditorState } from "@codemirror/state";`;
const resolveDir = fileURLToPath(new URL("../../www/src/assist", import.meta.url));
const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: "esm", write: false });
const { CONDITION_TYPE, POLICY, WHOLE_POLICY, completionSource, EditorState } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
);

const under = (parent, ...names) => [parent, ...names.flat().map((name) => `${parent}.${name}`)];
const EXPRESSIONS = under("matchExpressions", "key", "operator", "values");
const CONDITION = ["conditionType", "operator", "statusValues"];
/** As Karmada's API reference lists them. */
const SPEC = under(
  "spec",
  under(
    "targetClusters",
    "clusterNames",
    "exclude",
    under("labelSelector", "matchLabels", EXPRESSIONS),
    under("fieldSelector", EXPRESSIONS),
  ),
  under("addOnConditions", CONDITION),
  under("removeOnConditions", CONDITION),
  under("taints", "key", "value", "effect"),
);

const pathsOf = ({ fields = {} }) => Object.entries(fields).flatMap(([key, field]) => under(key, pathsOf(field)));

test("every field of the reference is offered", () => {
  assert.deepEqual(
    pathsOf(POLICY).filter((path) => !path.startsWith("metadata.")),
    ["apiVersion", "kind", "metadata", ...SPEC],
  );
});

test("the offered fields, with their lists and maps, are those of `kinds()`", () => {
  const written = (parent) =>
    Object.entries(parent.fields).flatMap(([key, field]) => {
      const name = field.list ? `${key}[]` : key;
      if (!field.fields) return name;
      return Object.keys(field.fields).length > 0 ? written(field).map((path) => `${name}.${path}`) : `${name}{}`;
    });
  const named = (name) => kinds().find(({ kind }) => kind === name);
  const { apiVersion, fields } = named("ClusterTaintPolicy");
  const notOffered = ["metadata.generateName", "metadata.namespace", "metadata.deletionTimestamp"];
  assert.deepEqual(
    new Set([...written(POLICY), ...notOffered]),
    new Set([
      "apiVersion",
      "kind",
      "metadata.annotations{}",
      ...fields.map((path) => path.replace(/(?<=annotations\{).*/, "}")),
    ]),
  );
  assert.deepEqual(Object.keys(POLICY.fields.apiVersion.values), [apiVersion]);
  assert.deepEqual(Object.keys(CONDITION_TYPE.values), named("Cluster").conditions);
});

test("the library accepts every offered field, in its offered shape", () => {
  function filled({ list, fields, values = { a: "" } }, key) {
    if (key === "creationTimestamp") return "2026-01-01T00:00:00Z";
    const entries = fields && Object.entries(fields).map(([name, field]) => [name, filled(field, name)]);
    const value = entries ? Object.fromEntries(entries) : Object.keys(values)[0];
    return list ? [value] : value;
  }
  const codes = (policy) =>
    check(policy)
      .diagnostics.filter(({ severity }) => severity === "error")
      .map(({ code }) => code);
  const policy = filled(POLICY);
  assert.deepEqual(codes(policy), []);
  policy.spec.taints[0].timeAdded = "2026-01-01T00:00:00Z";
  assert.deepEqual(codes(policy), ["unknown-field"]);
});

test("the whole policy is sound", () => {
  assert.deepEqual(
    check(WHOLE_POLICY).diagnostics.filter(({ severity }) => severity !== "info"),
    [],
  );
});

/** `§` is the cursor. */
async function offered(marked, expectsPolicies = true) {
  const state = EditorState.create({ doc: marked.replace("§", "") });
  const pos = marked.indexOf("§");
  const result = await completionSource(expectsPolicies, async () => ["Mine"])({ state, pos, explicit: true });
  function pick(label) {
    const option = result.options.find((known) => known.label === label);
    let next;
    option.apply({ state, dispatch: (change) => (next = state.update(change).state) }, option, result.from, pos);
    return `${next.sliceDoc(0, next.selection.main.head)}§${next.sliceDoc(next.selection.main.head)}`;
  }
  return { labels: (result?.options ?? []).map(({ label }) => label).join(" "), pick };
}

const IN_SPEC = "targetClusters addOnConditions removeOnConditions taints";
const EFFECTS = "NoSchedule NoExecute PreferNoSchedule";
const OFFERS = [
  ["§", "ClusterTaintPolicy apiVersion kind metadata spec"],
  ["spec:\n  §", IN_SPEC],
  ["spec:\n  ta§\n  addOnConditions: []", "targetClusters removeOnConditions taints"],
  ["spec:\n  taints:\n  - key: a\n    §", "value effect"],
  ["spec:\n  taints:\n  - key: a\n  §", "targetClusters addOnConditions removeOnConditions"],
  ["spec:\n  taints:\n    - key: a\n    - §", "key value effect"],
  ["spec:\n  taints:\n    - effect: No§ # why", EFFECTS],
  ["spec: { taints: [{ key: a, effect: §", EFFECTS],
  ["spec: { taints: [{ key: a, § }] }", "value effect"],
  ["spec:\n  taints: [\n    { key: a },\n    { effect: § }\n  ]", EFFECTS],
  ['{"kind":"ClusterTaintPolicy","spec":{"taints":[{"effect":"§"}]}}', EFFECTS],
  ['spec:\n  addOnConditions:\n    - statusValues: ["True"\n      operator: §', "In NotIn"],
  ['spec:\n  addOnConditions:\n    - statusValues: ["True", §]', "True False Unknown"],
  [
    "spec:\n  removeOnConditions:\n    - conditionType: §",
    "Ready CompleteAPIEnablements ServiceDomainNameResolutionReady Mine",
  ],
  ["spec:\n  targetClusters:\n    fieldSelector:\n      matchExpressions:\n        - key: §", "provider region zone"],
  ["items:\n- kind: Pod\n- kind: ClusterTaintPolicy\n  spec:\n    §\nkind: List", IN_SPEC],
  [`items:\n${"- kind: Pod\n  spec: {}\n".repeat(2000)}- kind: ClusterTaintPolicy\n  spec:\n    §`, IN_SPEC],
  ["kind: Pod\n---\nspec:\n  §\n---\nkind: Pod", IN_SPEC],
  ["metadata:\n  annotations:\n    a: |\n      { [\nspec:\n  §", IN_SPEC],
  ["spec:\n  §\nkind: Pod", ""],
  ["kind: NodeList\nitems:\n- spec:\n    §", ""],
  ["spec:\n  # ta§", ""],
  ["spec:\n  constructor:\n    §", ""],
  ["spec:\n  targetClusters:\n    labelSelector:\n      matchLabels:\n        §", ""],
];

test("what is offered follows the position", async () => {
  for (const [marked, labels] of OFFERS) assert.equal((await offered(marked)).labels, labels, marked.slice(-120));
});

test("among the clusters, only what says that it is a policy is one", async () => {
  assert.equal((await offered("spec:\n  §", false)).labels, "");
  assert.equal((await offered("kind: ClusterTaintPolicy\nspec:\n  §", false)).labels, IN_SPEC);
});

const condition = (rest) => `spec:\n  addOnConditions:\n    - ${rest}`;
const PICKS = [
  ["spec:\n  ta§", "taints", "spec:\n  taints:\n    - §"],
  ["spec:\n  ta§nts: []", "taints", "spec:\n  taints§: []"],
  ["spec:\n  taints:\n    k§", "key", "spec:\n  taints:\n    - key: §"],
  ["spec: { ta§ }", "taints", "spec: { taints: [{ § }] }"],
  ['{ "spec": { "ta§" } }', "taints", '{ "spec": { "taints": [{ § }] } }'],
  [condition("st§"), "statusValues", condition("statusValues: [§]")],
  [condition("statusValues: F§"), "False", condition('statusValues: ["False"§]')],
  [condition('statusValues: ["F§]'), "False", condition('statusValues: ["False"§]')],
  [condition("statusValues: ['F§', x]"), "False", condition('statusValues: ["False"§, x]')],
  [condition("statusValues:\n        - T§"), "True", condition('statusValues:\n        - "True"§')],
  ["items:\n  - Cl§", "ClusterTaintPolicy", `items:\n  - ${WHOLE_POLICY.replaceAll("\n", "\n    ")}§`],
];

test("a choice is written to suit its place", async () => {
  for (const [marked, label, expected] of PICKS) assert.equal((await offered(marked)).pick(label), expected);
});
