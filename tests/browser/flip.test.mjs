import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const HEAD = "apiVersion: v1\nkind: Node\nmetadata: { name: a }\n";
const READY = `${HEAD}status:\n  conditions: # health\n`;
const JSON_HEAD = '{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}';
const LIST = "apiVersion: v1\nkind: List\nitems:\n";
const item = (name, status) => `- {apiVersion: v1, kind: Node, metadata: {name: ${name}}, status: ${status}}\n`;
const ready = (status) => `{conditions: [{type: Ready, status: ${status}}]}`;
const jsonNode = (status, at) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: `n-${at}` },
  status: { conditions: [{ type: "Ready", status }] },
});
const jsonList = (...statuses) =>
  JSON.stringify({ apiVersion: "v1", items: statuses.map(jsonNode), kind: "List" }, null, 4);

const radio = ({ page }, condition, status) =>
  page.getByRole("radiogroup", { name: condition, exact: true }).getByRole("radio", { name: status });

async function openRow(playground, text, name) {
  await playground.page.keyboard.press("Escape");
  await playground.paste("Clusters", text);
  const row = playground.page.getByRole("button", { name, exact: true });
  if ((await row.getAttribute("aria-expanded")) === "false") await row.click();
}

async function flip(playground, text, name, condition, status) {
  await openRow(playground, text, name);
  await radio(playground, condition, status).click();
  return playground.status.locator("p").innerText();
}

/** The text, the flip, and the text after it. */
const EDITS = {
  "keeps comments and quotes": [
    `${READY}  - type: Ready # up\n    status: 'True' # so far\n`,
    ["a", "Ready", "False"],
    `${READY}  - type: Ready # up\n    status: 'False' # so far\n`,
  ],
  "adds to a block list": [
    `${READY}  - type: Ready\n    status: "True" # up\n# end\nspec: {}\n`,
    ["a", "DiskPressure", "True"],
    `${READY}  - type: Ready\n    status: "True" # up\n  - type: DiskPressure\n    status: "True"\n# end\nspec: {}\n`,
  ],
  "empties a block list": [
    `${READY}  - type: Ready\n    status: "True"\n  phase: Running\n`,
    ["a", "Ready", "absent"],
    `${HEAD}status:\n  conditions: [] # health\n  phase: Running\n`,
  ],
  "fills an empty list": [
    `${HEAD}status:\n  conditions: [] # health\n`,
    ["a", "Ready", "Unknown"],
    `${READY}    - type: Ready\n      status: "Unknown"\n`,
  ],
  "adds a status": [
    HEAD,
    ["a", "Ready", "True"],
    `${HEAD}status:\n  conditions:\n    - type: Ready\n      status: "True"\n`,
  ],
  "keeps JSON valid": [
    `${JSON_HEAD}}`,
    ["a", "Ready", "False"],
    `${JSON_HEAD}, "status": { "conditions": [{ "type": "Ready", "status": "False" }] }}`,
  ],
  "removes both of a repeated condition, which no rule looks at": [
    `${HEAD}status: {conditions: [{type: Own, status: "True"}, {type: Ready, status: "True"}, {type: Own, status: "False"}]}`,
    ["a", "Own", "absent"],
    `${HEAD}status: ${ready('"True"')}`,
  ],
  "finds an item of a List": [
    LIST + item("aa", ready("Unknown")) + item("a", ready("Unknown")),
    ["a", "Ready", "True"],
    LIST + item("aa", ready("Unknown")) + item("a", ready('"True"')),
  ],
  "finds an item of a JSON List": [
    jsonList("True", "True", "True"),
    ["n-1", "Ready", "Unknown"],
    jsonList("True", "Unknown", "True"),
  ],
  "finds an object under a shell prompt": [
    `me@host:~$ kubectl get nodes -o yaml\n${HEAD}status: ${ready('"True"')}\nme@host:~$ \n`,
    ["a", "Ready", "False"],
    `me@host:~$ kubectl get nodes -o yaml\n${HEAD}status: ${ready('"False"')}\nme@host:~$ \n`,
  ],
  "finds an object in a code fence": [
    `Look: it is up\n\`\`\`yaml\n${HEAD}\`\`\`\nThanks\n`,
    ["a", "Ready", "False"],
    `Look: it is up\n\`\`\`yaml\n${HEAD}status:\n  conditions:\n    - type: Ready\n      status: "False"\n\`\`\`\nThanks\n`,
  ],
  "finds one of some JSON values in a row": [
    ["True", "True"]
      .map(jsonNode)
      .map((node) => JSON.stringify(node))
      .join("\n"),
    ["n-1", "Ready", "False"],
    ["True", "False"]
      .map(jsonNode)
      .map((node) => JSON.stringify(node))
      .join("\n"),
  ],
  "finds an item of a block List": [
    `${LIST}- kind: Node\n  metadata:\n    name: a\n- kind: Node\n  metadata: {name: b}\n`,
    ["a", "Ready", "False"],
    `${LIST}- kind: Node\n  metadata:\n    name: a\n  status:\n    conditions:\n      - type: Ready\n        status: "False"\n- kind: Node\n  metadata: {name: b}\n`,
  ],
  "finds the second bare status": [
    `${ready('"True"')}\n---\n- type: Own\n  status: "True"\n`,
    ["(unnamed 2)", "Own", "False"],
    `${ready('"True"')}\n---\n- type: Own\n  status: "False"\n`,
  ],
};

const SHARED = LIST + item("a", `&up ${ready('"True"')}`) + item("b", "*up");
const REFUSALS = {
  "described text": [
    readFileSync(new URL("../samples/kubernetes/describe-node.txt", import.meta.url), "utf8"),
    "worker-2",
    /kubectl describe/,
  ],
  "an anchor": [SHARED, "a", /alias/, true],
  "an alias": [SHARED, "b", /alias/],
  "the last of a bare list": ['- {type: Ready, status: "True"}\n', "(unnamed)", /no longer be read/, true],
};

test("a flip is a small edit, or is refused with the reason", async (t) => {
  const playground = await open(t);
  for (const [name, [before, what, after]] of Object.entries(EDITS)) {
    await t.test(name, async () => {
      assert.match(await flip(playground, before, ...what), /is now/);
      await playground.settled();
      assert.ok(await radio(playground, ...what.slice(1)).isChecked());
      assert.equal(await playground.text("Clusters"), after);
    });
  }
  for (const [name, [text, target, reason, isOffered]] of Object.entries(REFUSALS)) {
    await t.test(`refuses ${name}`, async () => {
      if (isOffered) assert.match(await flip(playground, text, target, "Ready", "absent"), reason);
      else {
        await openRow(playground, text, target);
        assert.match(await playground.page.getByText("cannot be changed from here").innerText(), reason);
        assert.equal(await playground.page.getByRole("radiogroup").count(), 0);
      }
      assert.equal(await playground.text("Clusters"), text);
    });
  }
});

test("by keyboard, taints and evictions follow a flip, and it is undone", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const press = async (key, status) => {
    await page.keyboard.press(key);
    await radio(playground, "Ready", status).and(page.locator("[aria-checked=true]")).waitFor();
    await playground.settled();
    return (await playground.column("Taints")).virginia;
  };
  await page.getByRole("button", { name: "virginia" }).focus();
  await press("Enter", "False");
  await page.keyboard.press("Tab");
  assert.deepEqual(await press("ArrowLeft", "True"), []);
  assert.equal((await press("ControlOrMeta+z", "False")).length, 2);
  assert.deepEqual(await press("ControlOrMeta+Shift+z", "True"), []);
  await playground.show("Workloads");
  assert.ok(await page.getByText("2 workloads · no eviction").isVisible());
});

test("a finding is underlined, and each witness is appended once, selected, and undone", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const own = "{ apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: { name: witness } } # mine";
  await playground.paste("Clusters", own);
  await playground.paste(
    "Policies",
    `{ apiVersion: policy.karmada.io/v1alpha1, kind: ClusterTaintPolicy, metadata: { name: p }, spec: {
  addOnConditions: [{ conditionType: Ready, operator: In, statusValues: ["False"] }], taints: [{ key: down, effect: NoSchedule }] } }`,
  );
  assert.match(
    (await playground.editor("Policies").locator(".cm-lintRange-warning").allTextContents()).join(""),
    /down/,
  );
  await playground.show("Workloads");
  const load = playground.diagnostics
    .getByRole("listitem")
    .filter({ hasText: "taint-never-removed" })
    .getByRole("button", { name: "Load" });
  await load.click();
  assert.match(await playground.explanation("witness-2").getByText("adds down:NoSchedule").innerText(), /^Policy p/);
  await playground.status.getByRole("button", { name: "Undo" }).click();
  assert.equal(await playground.text("Clusters"), own);
  for (const message of ["Added witness-2", "already"]) {
    await load.click();
    await page.getByText(message).and(playground.status.locator("p")).waitFor();
  }
  await playground.settled();
  assert.deepEqual(Object.keys(await playground.column("Taints")), ["witness", "witness-2"]);
  assert.ok((await playground.text("Clusters")).startsWith(`${own}\n---\n`));
});

for (const width of [1280, 375]) {
  test(`${width} px: a flipped condition stays in its place while taints appear above it`, async (t) => {
    const playground = await open(t, { viewport: { width, height: 720 } });
    await playground.explain("worker-1");
    await playground.settled();
    const choice = radio(playground, "Ready", "False");
    const before = await choice.boundingBox();
    await choice.click();
    await playground.status.getByText("is now False").waitFor();
    await playground.settled();
    assert.equal((await playground.column("Taints"))["worker-1"].length, 3);
    assert.ok(Math.abs((await choice.boundingBox()).y - before.y) <= 1);
  });
}

test("the choices of a long name line up with those of a short one", async (t) => {
  const playground = await open(t, { viewport: { width: 375, height: 700 } });
  const long = "ServiceDomainNameResolutionReady";
  await playground.paste(
    "Clusters",
    `${READY}  - { type: Ready, status: "True" }\n  - { type: ${long}, status: "True" }\n`,
  );
  await playground.explain("a");
  const leftOf = async (condition) => (await radio(playground, condition, "True").boundingBox()).x;
  assert.equal(await leftOf(long), await leftOf("Ready"));
});

test("after a click elsewhere, a flip is undone by its button or by the keys", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  const original = await playground.text("Clusters");
  await playground.explain("virginia");
  for (const undo of [
    () => page.getByRole("button", { name: "Undo in Clusters" }).click(),
    () => page.keyboard.press("ControlOrMeta+z"),
  ]) {
    await radio(playground, "Ready", "True").click();
    await playground.status.getByText("is now True").waitFor();
    await page.getByRole("heading", { name: "Policies" }).click();
    await undo();
    assert.equal(await playground.text("Clusters"), original);
  }
});
