import assert from "node:assert/strict";
import { test } from "node:test";
import { sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const UNQUOTED = `apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: outage }
spec:
  addOnConditions:
    - { conditionType: Ready, operator: In, statusValues: ["é😀", False] }
  taints: [{ key: example.com/outage, effect: NoSchedule }]
`;
const ONE_LINE = `{ ${["apiVersion: policy.karmada.io/v1alpha1", "kind: ClusterTaintPolicy", "metadata: { name: a }"].join(", ")}, spec: { addOnConditions: [{ conditionType: Ready, operator: In, statusValues: [False] }], taints: [{ key: a, effect: NoSchedule }] } }`;

for (const [form, text] of Object.entries({
  "after wide characters": UNQUOTED,
  "with Windows line ends": UNQUOTED.replaceAll("\n", "\r\n"),
  "after a byte order mark": `\uFEFF${ONE_LINE}`,
})) {
  test(`an error ${form} is listed, underlined, fixed in one click, and undone`, async (t) => {
    const playground = await open(t);
    const editor = playground.editor("Policies");
    const underlined = () => editor.locator(".cm-lintRange-error").allTextContents();
    await playground.paste("Policies", text);
    assert.match(await playground.diagnostics.innerText(), /1 error.*Policies:\d+:\d+\s+unquoted-string/s);
    assert.deepEqual(await underlined(), ["False"]);

    await playground.diagnostics.getByRole("button", { name: /^Fix/ }).click();
    await playground.settled();
    assert.match(await editor.innerText(), /[ []"False"\] }/);
    assert.deepEqual(await underlined(), []);
    assert.doesNotMatch(await playground.diagnostics.innerText(), /unquoted-string/);

    await playground.page.keyboard.press("ControlOrMeta+z");
    await playground.settled();
    assert.deepEqual(await underlined(), ["False"]);
  });
}

test("a fix pressed twice is applied once", async (t) => {
  const playground = await open(t);
  await playground.paste("Policies", UNQUOTED);
  await playground.diagnostics.getByRole("button", { name: /^Fix/ }).evaluate((button) => {
    button.click();
    button.click();
  });
  await playground.settled();
  assert.match(await playground.editor("Policies").innerText(), /", "False"\] }/);
});

test("a click on a diagnostic goes to its place", async (t) => {
  const playground = await open(t);
  await playground.paste("Policies", UNQUOTED + "# more\n".repeat(500));
  await playground.diagnostics
    .getByRole("listitem")
    .filter({ hasText: "unquoted-string" })
    .click({ position: { x: 30, y: 15 } });
  await playground.page.keyboard.type("Not");
  await playground.settled();
  assert.match(await playground.editor("Policies").innerText(), /, NotFalse\]/);
});

test("an unreadable document costs none of the others", async (t) => {
  const playground = await open(t);
  await playground.paste("Policies", "spec: [unclosed\n");
  assert.match(await playground.diagnostics.innerText(), /1 error.*Policies:\d+:\d+/s);
  assert.deepEqual((await playground.column("Taints")).virginia, ["cluster.karmada.io/not-ready:NoSchedule"]);
});

test("markup in the input is shown as text", async (t) => {
  const playground = await open(t);
  const markup = "<img src=x>";
  const node = {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: "a" },
    spec: { taints: [{ key: "a", effect: markup }] },
  };
  const status = { conditions: [{ type: "Ready", status: markup }] };
  const cluster = {
    apiVersion: "cluster.karmada.io/v1alpha1",
    kind: "Cluster",
    metadata: { name: "b", labels: { env: "prod" } },
    spec: { syncMode: "Push" },
    status,
  };
  await playground.paste("Clusters", `${JSON.stringify(cluster)}\n---\n${JSON.stringify(node)}`);
  await playground.paste(
    "Policies",
    UNQUOTED.replace("é😀", markup) + `---\n${UNQUOTED}  "${markup}": 1\n`.replace("outage", "other"),
  );
  assert.ok((await playground.explain("b")).includes(markup));
  assert.ok((await playground.diagnostics.innerText()).includes(markup));
  assert.equal(await playground.page.locator('img[src="x"]').count(), 0);
});
