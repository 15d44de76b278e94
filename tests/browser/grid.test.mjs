import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const when = (conditionType, operator, ...statusValues) => ({ conditionType, operator, statusValues });
const policy = (name, spec) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterTaintPolicy",
  metadata: { name },
  spec: { taints: [{ key: name, effect: "NoSchedule" }], ...spec },
});
const cluster = (name, env, statuses) => ({
  apiVersion: "cluster.karmada.io/v1alpha1",
  kind: "Cluster",
  metadata: { name, labels: { env } },
  status: { conditions: Object.entries(statuses).map(([type, status]) => ({ type, status })) },
});
const text = (...objects) => objects.map((object) => JSON.stringify(object)).join("\n---\n");

const PAIR = policy("pair", {
  targetClusters: { labelSelector: { matchLabels: { env: "prod" } } },
  addOnConditions: [when("Ready", "NotIn", "True")],
  removeOnConditions: [when("<b>Dns</b>", "In", "True")],
});
const TRIPLE = policy("triple", { addOnConditions: ["A", "B", "C"].map((type) => when(type, "In", "False")) });
const VOIDING = policy("voiding", {
  addOnConditions: [when("Ready", "In", "False")],
  taints: [{ key: "not a key", effect: "NoSchedule" }],
});

async function openGrid(t, texts = {}, options = {}) {
  const playground = await open(t, options);
  for (const [name, pasted] of Object.entries(texts)) await playground.paste(name, pasted);
  await playground.show("Policy grid");
  const panel = playground.page.locator('section[slot="Policy grid"][aria-busy="false"]');
  const rows = async () => {
    await panel.waitFor();
    const all = await playground.cells("in each state");
    return all.map((cells) => cells.slice(-4).map((cell) => cell.slice(2)));
  };
  return { playground, page: playground.page, panel, rows };
}

test("one condition is a row, with the targeted clusters in their cells", async (t) => {
  const { panel, rows } = await openGrid(t);
  assert.deepEqual(await rows(), [["remove frankfurt, mumbai", "add virginia", "add", "keep"]]);
  assert.match(await panel.innerText(), /example.com\/outage:NoExecute\s+Targets\s+label env In \[prod\]/);
});

test("two conditions are a square, and a policy that voids the update shows in it", async (t) => {
  const { playground, page, panel, rows } = await openGrid(t, {
    Clusters: text(
      cluster("<i>torn</i>", "prod", { Ready: "False", "<b>Dns</b>": "True" }),
      cluster("down", "prod", { Ready: "False" }),
      cluster("silent", "prod", {}),
      cluster("odd", "prod", { Ready: "true" }),
      cluster("other", "dev", { Ready: "False" }),
      cluster("other-silent", "dev", {}),
    ),
    Policies: text(PAIR),
  });
  assert.deepEqual(await rows(), [
    ["remove", "both <i>torn</i>", "both", "remove"],
    ["keep", "add", "add", "keep"],
    ["keep", "add", "add", "keep"],
    ["keep", "add down", "add", "keep silent"],
  ]);
  assert.match(await panel.innerText(), /<b>Dns<\/b>.*targets 4 of your clusters or nodes.*not shown here: odd/s);
  await playground.paste("Policies", text(PAIR, VOIDING));
  assert.deepEqual((await rows())[3], ["keep", "void down", "add", "keep silent"]);
  await page.getByRole("combobox", { name: "Policy", exact: true }).press("ArrowDown");
  assert.deepEqual(await rows(), [["keep", "void <i>torn</i>, down and 1 more", "keep", "keep silent, other-silent"]]);
});

test("a cell that another rule overrules names that rule, and the cluster that it was run on", async (t) => {
  const own = policy("own", { addOnConditions: [when("Ready", "NotIn", "True")] });
  const rival = policy("rival", { removeOnConditions: [when("Ready", "In", "Unknown")], taints: own.spec.taints });
  const { playground, panel, rows } = await openGrid(t, {
    Clusters: text(cluster("lost", "prod", { Ready: "Unknown" })),
    Policies: text(own, rival),
  });
  assert.deepEqual(await rows(), [["keep", "add", "add overruled by policy rival lost", "keep"]]);
  assert.match(await panel.innerText(), /what the other rules do to lost\./);

  const taints = [{ key: "cluster.karmada.io/not-ready", effect: "NoSchedule" }];
  await playground.paste("Policies", text(policy("own", { addOnConditions: [when("Ready", "In", "True")], taints })));
  assert.equal((await rows())[0][0], "add overruled by built-in rule cluster-not-ready");
});

test("a policy with only a generateName is drawn", async (t) => {
  const generated = { ...VOIDING, metadata: { generateName: "draft-" } };
  const { panel, rows } = await openGrid(t, { Clusters: "", Policies: text(generated) });
  assert.deepEqual(await rows(), [["keep", "void", "keep", "keep"]]);
  assert.match(await panel.innerText(), /Policy draft-\*/);
});

test("a further condition starts where the policy fires, and is set by keyboard", async (t) => {
  const { panel, rows } = await openGrid(t, { Clusters: "", Policies: text(TRIPLE) });
  assert.deepEqual((await rows())[1], ["keep", "add", "keep", "keep"]);
  const picker = panel.getByRole("combobox", { name: "C", exact: true });
  assert.equal(await picker.inputValue(), "False");
  await picker.press("ArrowDown");
  assert.deepEqual(new Set((await rows()).flat()), new Set(["keep"]));
});

test("a policy is found however it was pasted, and a bare status is placed", async (t) => {
  const { playground, panel, rows } = await openGrid(t, { Clusters: "conditions: [{ type: Ready, status: False }]" });
  const plain = policy("plain", { addOnConditions: [when("Ready", "In", "False")] });
  for (const pasted of [
    text({ apiVersion: "v1", kind: "List", items: [plain] }),
    text({ apiVersion: plain.apiVersion, kind: "ClusterTaintPolicyList", items: [{ ...plain, kind: undefined }] }),
    text(plain).replace('"False"', "False"),
    `Try this:\n\`\`\`yaml\n${text(plain)}\n\`\`\`\n`,
  ]) {
    await playground.paste("Policies", "");
    assert.match(await panel.innerText(), /^Paste a ClusterTaintPolicy/);
    await playground.paste("Policies", pasted);
    assert.deepEqual(await rows(), [["keep", "add (unnamed)", "keep", "keep"]], pasted);
  }
});

test("an error is pointed out, and a policy with no conditions says so", async (t) => {
  const { panel } = await openGrid(t, { Policies: text(policy("broken", { taints: [] }), policy("idle", {})) });
  assert.match(await panel.innerText(), /1 error, so a policy may be missing.*Policy idle.*never adds or removes/s);
});

test("with the Failover gate off it says so, and shows what the policy would do", async (t) => {
  const { playground, panel, rows } = await openGrid(t);
  await playground.turnFailover("off");
  assert.match(await panel.innerText(), /^The Failover feature gate is off/);
  assert.deepEqual(await rows(), [["remove frankfurt, mumbai", "add virginia", "add", "keep"]]);
});

for (const [colorScheme, width] of [
  ["light", 375],
  ["dark", 1280],
]) {
  test(`${colorScheme}, ${width} px: nothing overflows, and axe finds nothing`, async (t) => {
    const options = { colorScheme, viewport: { width, height: 700 } };
    const { page, panel } = await openGrid(t, { Policies: text(PAIR) }, options);
    assert.equal(await panel.evaluate((element) => element.scrollWidth - element.clientWidth), 0);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
  });
}

test("“and N more” in a cell shows the rest of its clusters", async (t) => {
  const clusters = ["a", "b", "c", "d"].map((name) => cluster(name, "prod", { Ready: "False" }));
  const { panel, rows } = await openGrid(t, { Clusters: text(...clusters), Policies: text(VOIDING) });
  await panel.getByRole("button", { name: "and 2 more" }).click();
  assert.match((await rows())[0][1], /a, b, c, d show fewer/);
});
