import assert from "node:assert/strict";
import { test } from "node:test";
import { deployment, nodes, object } from "../support/manifests.mjs";
import { documents, given, sharePlayground } from "../support/playground.mjs";

const open = sharePlayground();

test("a Deployment and its Service in a namespace make a link", async (t) => {
  const web = [deployment("web", 2), object("v1", "Service", "web", { selector: { app: "web" } })];
  const playground = await open(t, { texts: [documents(...nodes("a b")), documents(...web)] });
  assert.match((await playground.share()).work.policies, /kind: Deployment.*namespace: shop.*kind: Service/s);
});

for (const names of [
  ["deps-clusters", "deps-policies"],
  ["two-nodes", "host-ip-pods"],
]) {
  test(`a link to ${names.join(" with ")} has the same pick and outcomes`, async (t) => {
    const sender = await open(t, { texts: names.map(given), tab: "Outage" });
    const shown = await sender.panel("Outage").locator(".outage").innerText();
    const picked = (playground) => playground.panel("Outage").getByRole("button", { pressed: true }).allInnerTexts();
    const { link, work } = await sender.share();
    assert.doesNotMatch(JSON.stringify(work), /LEAK|127\.0\.0\.2|10\.0\.0/);
    const reader = await open(t, { load: false });
    await reader.page.goto(link);
    assert.equal(await reader.panel("Outage").locator(".outage").innerText(), shown);
    assert.deepEqual(await picked(reader), await picked(sender));
  });
}

test("a stray value, a volume's ID and a comment are not in the link", async (t) => {
  const pod = `kind: Pod
metadata: { name: p } # hunter1
spec:
  containers:
    - name: a
      env:
        - name: PASSWORD
      value: hunter2
  volumes: [{ name: disk, awsElasticBlockStore: { volumeID: hunter3 } }]
`;
  const { work } = await (await open(t, { texts: [documents(...nodes("a")), pod] })).share();
  assert.match(work.policies, /name: p/);
  assert.doesNotMatch(JSON.stringify(work), /hunter/);
});
