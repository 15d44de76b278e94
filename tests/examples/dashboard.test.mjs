import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLUSTERS, cluster, MERGE, POLICIES, policy, ready } from "../server/api.mjs";
import { visit } from "./page.mjs";
import { copyExample } from "./project.mjs";

const project = copyExample("react-dashboard");

async function startSandbox(t, file, port = "0") {
  const { output, stop } = project.start("kubetaint", ["serve", file, "--port", port]);
  t.after(stop);
  const [, url] = await output.until(/kubectl --server (\S+) /);
  return { url, stop };
}

async function openDashboard(t, command) {
  const sandbox = await startSandbox(t, "fleet.yaml");
  const vite = project.start("vite", [command, "--host", "127.0.0.1", "--port", "0"], { API_SERVER: sandbox.url });
  t.after(vite.stop);
  const [url] = await vite.output.until(/http:\/\/127\.0\.0\.1:\d+\//);
  return { sandbox, ...(await visit(t, url)) };
}

async function use({ sandbox, page, row, shows, loses, assertClean }) {
  const send = async (method, path, body) => {
    const response = await fetch(sandbox.url + path, {
      method,
      headers: { "content-type": MERGE },
      body: JSON.stringify(body),
    });
    assert.equal(response.status, 200, await response.text());
  };
  const previewed = (hasText) => page.getByRole("list", { name: "Preview" }).getByRole("listitem").filter({ hasText });
  const draft = page.getByLabel("Draft policy");

  await shows(page.getByText("Clusters: live. Policies: live."));
  await shows(row("oslo"));
  await shows(previewed("tokyo gains example.com/dns:NoSchedule"));
  assert.equal(await previewed("").count(), 1);
  assert.equal(await row("example.com/").count(), 0);

  await send("PATCH", `${CLUSTERS}/oslo/status`, { status: ready("False") });
  await shows(row("oslo", "example.com/outage:NoExecute"));

  await draft.fill(JSON.stringify(policy("down", {}, { taints: [{ key: "down", effect: "NoSchedule" }] })));
  await shows(previewed("oslo gains down:NoSchedule"));
  await send("PATCH", `${CLUSTERS}/lab/status`, { status: ready("False") });
  await shows(previewed("lab gains down:NoSchedule"));
  await send("DELETE", `${CLUSTERS}/lab`);
  await loses(row("lab"));

  await draft.fill("kind: ClusterTaintPolicy\nspec: [");
  await shows(previewed(/^error on line \d/));

  const { items } = await (await fetch(sandbox.url + POLICIES)).json();
  assert.deepEqual(
    items.map((item) => item.metadata.name),
    ["outage"],
  );
  assertClean();
}

test("on Vite's dev server, it follows the fleet and previews a draft", async (t) => {
  await use(await openDashboard(t, "dev"));
  assert.ok(existsSync(join(project.folder, "node_modules/.vite/deps/kubetaint.js")), "it was pre-bundled");
});

test("built, it does the same, and outlives its server", async (t) => {
  project.run("npm", "run", "build");
  const dashboard = await openDashboard(t, "preview");
  await use(dashboard);

  const { sandbox, page, row, shows, loses } = dashboard;
  await sandbox.stop();
  await shows(page.getByText(/Clusters: reconnecting/));
  project.write("other.json", JSON.stringify(cluster("lima", "False")));
  await startSandbox(t, "other.json", new URL(sandbox.url).port);
  await shows(row("lima", "cluster.karmada.io/not-ready:NoSchedule"));
  await loses(row("oslo"));
});
