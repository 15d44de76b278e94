import assert from "node:assert/strict";
import { test } from "node:test";
import { documents, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const PLACEMENTS = "Where each may run";
const node = (name, ...taints) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  spec: { taints },
  status: { conditions: [{ type: "Ready", status: "True" }] },
});
const pod = (name, spec) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, namespace: "a" },
  spec: { containers: [{ name: "main", image: "main" }], ...spec },
});
const DRAIN = { key: "drain", effect: "NoExecute" };
const GPU = { key: "gpu", effect: "NoSchedule" };
const bears = (tolerationSeconds) => ({ ...DRAIN, operator: "Exists", tolerationSeconds });

async function openWith(t, clusters, policies) {
  const playground = await open(t);
  await playground.paste("Clusters", clusters);
  await playground.paste("Policies", policies);
  await playground.show("Workloads");
  return playground;
}

test("the example has an eviction and a pending pod, and passes nothing over", async (t) => {
  const playground = await open(t);
  await playground.show("Workloads");
  assert.deepEqual(await playground.cells("Evictions"), [
    ["shop/checkout ResourceBinding", "after 300s", "virginia example.com/outage:NoExecute", "Allowed elsewhere"],
  ]);
  assert.deepEqual((await playground.cells(PLACEMENTS))[1], [
    "shop/report Pod",
    "Nowhere",
    "worker-1 node.kubernetes.io/disk-pressure:NoSchedule",
    "None",
  ]);
  assert.doesNotMatch(await playground.diagnostics.innerText(), /passed over/);
});

test("evictions from both editors are in time order, the stranded are marked, and a block evicts nothing", async (t) => {
  const playground = await openWith(
    t,
    documents(node("old", DRAIN), node("big", GPU), pod("late", { nodeName: "old", tolerations: [bears(3725)] })),
    documents(pod("soon", { nodeName: "old", tolerations: [GPU] }), pod("stays", { nodeName: "big" })),
  );
  const evictions = await playground.cells("Evictions");
  assert.deepEqual(
    evictions.map(([workload, when, , then]) => [workload, when, then.startsWith("Stranded")]),
    [
      ["a/soon Pod", "at once", false],
      ["a/late Pod", "after 3725s", true],
    ],
  );
  assert.ok(await playground.page.getByText("3 workloads · 2 evictions, 1 stranded").isVisible());
  const [, , blocked, evicted] = (await playground.cells(PLACEMENTS)).find(([name]) => name === "a/stays Pod");
  assert.equal(blocked, "old drain:NoExecute");
  assert.equal(evicted, "old at once");
  assert.match(await playground.explainPair("Evictions", "a/late", "old"), /Eviction:.*evicted/);
});

test("by keyboard, the remedy is copied, and pasting it lets the workload in", async (t) => {
  const manifest =
    "apiVersion: v1\nkind: Pod\nmetadata: { name: job, namespace: a }\nspec:\n  containers: [{ name: a, image: a }]\n";
  const playground = await openWith(t, documents(node("big", GPU)), manifest);
  const { page } = playground;
  const panel = playground.explanation("a/job on big");
  for (const key of [...Array(5).fill("Tab"), "Enter"]) await page.keyboard.press(key);
  assert.match(await panel.innerText(), /cannot be placed there.*spec\.tolerations/s);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await panel.getByText("Copied").waitFor();
  const yaml = await page.evaluate(() => navigator.clipboard.readText());
  await playground.paste("Policies", `${manifest}  tolerations:\n${yaml.replace(/^(?=.)/gm, "  ")}`);
  await panel.getByText("can be placed there").waitFor();
  assert.deepEqual((await playground.cells(PLACEMENTS))[0], ["a/job Pod", "big", "None", "None"]);

  await playground.paste("Clusters", documents(node("other")));
  assert.equal(await panel.count(), 0);
});

test("a workload's fault is listed once, underlined and fixed, beside the policy's", async (t) => {
  const policy = `{ apiVersion: policy.karmada.io/v1alpha1, kind: ClusterTaintPolicy, metadata: { name: a },
  spec: { addOnConditions: [{ conditionType: Ready, operator: In, statusValues: [False] }], taints: [{ key: a, effect: NoSchedule }] } }`;
  const misspelt = documents(pod("job", { tolerations: [{ key: "gpu", effect: "NoSchedul" }] }));
  const playground = await openWith(t, `${documents(node("big", GPU))}\n---\n${misspelt}`, policy);
  assert.match(await playground.diagnostics.getByRole("status").innerText(), /^2 errors/);
  assert.deepEqual(await playground.editor("Clusters").locator(".cm-lintRange-error").allTextContents(), [
    '"NoSchedul"',
  ]);
  await playground.diagnostics.getByRole("button", { name: /^Fix.*NoSchedule/ }).click();
  await playground.settled();
  assert.deepEqual(await playground.cells(PLACEMENTS), [["a/job Pod", "big", "None", "None"]]);
});

test("markup in a selector is shown as text", async (t) => {
  const markup = "<img src=x>";
  const terms = [{ matchFields: [{ key: "metadata.name", operator: "In", values: [markup] }] }];
  const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } } };
  const playground = await openWith(t, documents(node("big")), documents(pod("job", { affinity })));
  assert.ok((await playground.explainPair(PLACEMENTS, "a/job", "big")).includes(markup));
  assert.equal(await playground.page.locator('img[src="x"]').count(), 0);
});

test("each of 3,000 workloads and 300 nodes is reached by page or by filter", async (t) => {
  const nodes = Array.from({ length: 300 }, (_, at) => node(`n-${at + 1}`));
  const pods = Array.from({ length: 3000 }, (_, at) => pod(`p-${at + 1}`, { nodeName: "old" }));
  const playground = await openWith(t, documents(node("old", DRAIN), ...nodes), documents(...pods));
  const { page } = playground;
  assert.equal((await playground.cells("Evictions")).length, 10);
  assert.equal((await playground.cells(PLACEMENTS)).length, 50);
  await page.getByRole("navigation", { name: "Pages of placements" }).getByRole("button", { name: "Next" }).click();
  assert.equal((await playground.cells(PLACEMENTS))[0][0], "a/p-51 Pod");
  await page.getByRole("searchbox").fill("P-3000");
  await page.getByRole("button", { name: "294 more" }).click();
  assert.match(await playground.explainPair(PLACEMENTS, "a/p-3000", "n-100"), /Placement on n-100/);
  await page.getByRole("searchbox").fill("n-300");
  const [first] = await playground.cells(PLACEMENTS);
  assert.deepEqual(first, ["a/p-1 Pod", "n-300", "No match", "No match"]);
});

test("an explanation opens in sight, names who injected a toleration, and advises", async (t) => {
  const down = { ...node("down"), status: { conditions: [{ type: "Ready", status: "False" }] } };
  const playground = await openWith(t, documents(down), documents(pod("job", { nodeName: "down" })));
  await playground.page.setViewportSize({ width: 1280, height: 720 });
  assert.match(await playground.explainPair(PLACEMENTS, "a/job", "down"), /DefaultTolerationSeconds/);
  assert.equal(await playground.page.getByRole("button", { name: "Copy YAML" }).count(), 0);
  const last = await playground.page.getByText("not the remedy").boundingBox();
  assert.ok(last.y + last.height <= (await playground.diagnostics.boundingBox()).y);
});

test("with no workload, the view says what to paste, and only missing targets are a diagnostic", async (t) => {
  const playground = await openWith(t, documents(node("big")), "");
  assert.ok(await playground.page.getByText("No workload yet").isVisible());
  assert.equal(await playground.diagnostics.getByRole("status").innerText(), "None");
  await playground.paste("Clusters", "");
  assert.deepEqual((await playground.diagnostics.innerText()).match(/no-(targets|workloads)/g), ["no-targets"]);
});

test("a workload that every node evicts is not allowed elsewhere", async (t) => {
  const playground = await openWith(
    t,
    documents(node("a", DRAIN), node("b", DRAIN)),
    documents(pod("p", { nodeName: "a", tolerations: [bears(9)] })),
  );
  assert.equal((await playground.cells("Evictions"))[0][3], "Evicted again wherever it is allowed");
});

const TEMPLATE = "kind: Deployment\nmetadata: { name: job, namespace: a }\nspec:\n  template:\n    spec:\n";
for (const [form, before, after] of [
  [
    "a template with no tolerations",
    `${TEMPLATE}      containers: [] # none\n`,
    `${TEMPLATE}      containers: [] # none\n      tolerations:\n        - key: gpu\n          operator: Exists\n          effect: NoSchedule\n`,
  ],
  [
    "a list that has some",
    `${TEMPLATE}      tolerations:\n      - key: other\n`,
    `${TEMPLATE}      tolerations:\n      - key: gpu\n        operator: Exists\n        effect: NoSchedule\n      - key: other\n`,
  ],
  [
    "JSON",
    '{"kind": "Pod", "metadata": {"name": "job", "namespace": "a"}, "spec": {}}',
    '{"kind": "Pod", "metadata": {"name": "job", "namespace": "a"}, "spec": { "tolerations": [{ "key": "gpu", "operator": "Exists", "effect": "NoSchedule" }] }}',
  ],
]) {
  test(`a remedy is applied to ${form}`, async (t) => {
    const playground = await openWith(t, documents(node("big", GPU)), before);
    await playground.explainPair(PLACEMENTS, "a/job", "big");
    await playground.page.getByRole("button", { name: "Apply" }).click();
    await playground.explanation("a/job on big").getByText("can be placed there").waitFor();
    assert.equal(await playground.text("Policies"), after);
  });
}

test("a remedy on a binding ends its eviction, and reaches its policy", async (t) => {
  const playground = await open(t);
  const policy = `apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: checkout, namespace: shop }
spec:
  resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment, name: checkout }]
  placement:
    clusterTolerations: [{ key: example.com/outage, operator: Exists, effect: NoExecute, tolerationSeconds: 300 }]
`;
  const fleet = await playground.text("Policies");
  await playground.show("Workloads");
  for (const text of [fleet, `${fleet}---\n${policy}`]) {
    await playground.paste("Policies", text);
    if ((await playground.explanation("shop/checkout on virginia").count()) === 0) {
      await playground.explainPair("Evictions", "shop/checkout", "virginia");
    }
    await playground.page.getByRole("button", { name: "Apply" }).click();
    await playground.page.getByText(/workloads · no eviction/).waitFor();
  }
  assert.match(
    await playground.text("Policies"),
    /clusterTolerations: \[\{ key: example.com\/outage, operator: Exists, effect: NoExecute \}, /,
  );
});

const CLUSTER =
  'kind: Cluster\nmetadata: { name: big }\nspec: { taints: [{ key: gpu, effect: NoSchedule }] }\nstatus: { conditions: [{ type: Ready, status: "True" }] }\n';
const ADDED = (indent) =>
  ["- key: gpu", "  operator: Exists", "  effect: NoSchedule"].map((line) => `${indent}${line}\n`).join("");
const SCRIPTED =
  "kind: Pod\nmetadata: { name: job }\nspec:\n  containers:\n    - name: a\n      args:\n        - |\n          echo a\n";
for (const [form, clusters, before, after] of [
  [
    "a bare placement",
    CLUSTER,
    "placement:\n  clusterAffinity: { clusterNames: [big] }\n",
    (text) => `${text}  clusterTolerations:\n${ADDED("    ")}`,
  ],
  [
    "bare tolerations",
    documents(node("big", GPU)),
    "tolerations:\n  - key: other\n",
    () => `tolerations:\n${ADDED("  ")}  - key: other\n`,
  ],
  [
    "a pod that ends in a block",
    documents(node("big", GPU)),
    SCRIPTED,
    (text) => `${text}  tolerations:\n${ADDED("    ")}`,
  ],
]) {
  test(`a remedy is applied to ${form}, and the rest reads as before`, async (t) => {
    const playground = await openWith(t, clusters, before);
    await playground.page.getByRole("table", { name: PLACEMENTS }).getByRole("button", { name: "big" }).click();
    await playground.page.getByRole("button", { name: "Apply" }).click();
    await playground.page.getByText("can be placed there").waitFor();
    assert.equal(await playground.text("Policies"), after(before));
  });
}
