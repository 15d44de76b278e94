// What was there before must neither block nor join what the user brings, and must not be lost to it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deployment, nodes } from "../support/manifests.mjs";
import { documents, given, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();
const OTHER = [given("clusters"), given("live-apps")];

async function openFiles(playground, files, said) {
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await playground.page.locator("input[type=file]").setInputFiles(chosen);
  await playground.status.getByText(said).waitFor();
}

for (const [what, pick] of Object.entries({
  "a region": (playground) => playground.panel("Outage").getByRole("button", { name: "region=asia" }).click(),
  "an example's steps": (playground) => playground.choose("Examples", "A second outage restarts the clock"),
})) {
  test(`${what} give way to other clusters, in the view and in a link`, async (t) => {
    const playground = await open(t, { opening: true });
    await pick(playground);
    await playground.paste("Clusters", OTHER[0]);
    await playground.paste("Policies", OTHER[1]);
    const panel = playground.panel("Outage");
    assert.match(await panel.innerText(), /3 apps: .*Timeline.*The incident begins/s);
    assert.match((await panel.locator("details li").allTextContents()).join(), /alpha|beta|gamma/);
    const { incident, outage } = (await playground.share()).work;
    assert.deepEqual([incident, outage], [undefined, []]);
  });
}

test("a dump that is pasted over the opening example has only the user's apps", async (t) => {
  const playground = await open(t, { opening: true });
  await playground.paste("Clusters", documents(...nodes("a b"), deployment("mine", 2)));
  await playground
    .panel("Outage")
    .getByRole("heading", { name: /^1 app/ })
    .waitFor();
  assert.doesNotMatch(await playground.panel("Outage").innerText(), /ledger|shop\/web/);
});

test("a second app's file is added, and so are a folder's files beside their kustomization", async (t) => {
  const [clusters, first] = [documents(...nodes("a b")), documents(deployment("first", 1))];
  const playground = await open(t, { texts: [clusters, first] });
  await openFiles(playground, { "second.yaml": documents(deployment("second", 1)) }, "Added second.yaml");
  const folder = { "kustomization.yaml": "resources: [third.yaml]\n", "third.yaml": documents(deployment("third", 1)) };
  await openFiles(playground, folder, /Added third.yaml.*Did not open kustomization.yaml/);
  assert.equal(await playground.text("Clusters"), clusters);
  assert.match(await playground.text("Policies"), /"first".*"second".*"third"/s);
});

test("Undo is no longer offered once the text has been edited", async (t) => {
  const playground = await open(t);
  await playground.choose("Examples", "Removal wins over adding");
  const undo = playground.status.getByRole("button", { name: "Undo" });
  await undo.waitFor();
  await playground.editor("Policies").pressSequentially("# a");
  await undo.waitFor({ state: "detached" });
});
