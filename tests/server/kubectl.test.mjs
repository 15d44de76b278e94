import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";
import { cluster, follow, policy, ready, serve } from "./api.mjs";

test("kubectl works against serve", needs("kubectl"), async (t) => {
  const { url, log } = await serve(t, [cluster("m")]);
  const home = folderWith(t, { config: "" });
  const options = { env: { PATH: process.env.PATH, HOME: home, KUBECONFIG: join(home, "config") }, timeout: 120_000 };
  const argv = (line) => ["--server", url, ...line.split(" ")];
  const attempt = (line, object) =>
    spawnSync("kubectl", argv(line), { ...options, input: JSON.stringify(object), encoding: "utf8" });
  function kubectl(line, object) {
    const { status, stdout, stderr } = attempt(line, object);
    assert.deepEqual([status, stderr], [0, ""]);
    return stdout;
  }
  const labelled = (env) => policy("outage", { labels: { env } });

  await t.test("get has Karmada's columns", () => {
    assert.match(kubectl("get clusters"), /^NAME +VERSION +MODE +READY +AGE\nm +v1.34.0 +Push +True +\d+s\n$/);
    assert.match(kubectl("api-resources -o name"), /^clusters\S+\nclustertaintpolicies\S+\n$/);
    assert.match(kubectl("get cluster m -o wide"), /ZONES +REGION +PROVIDER.*\n.* <none> +eu +<none> +<none>\n/);
  });

  await t.test("apply, on the client and then on the server", () => {
    assert.match(kubectl("apply -f -", labelled("a")), /outage created/);
    assert.match(kubectl("apply -f -", labelled("a")), /outage unchanged/);
    assert.match(
      kubectl("apply -f -", { apiVersion: "v1", kind: "List", items: [labelled("b")] }),
      /outage configured/,
    );
    assert.match(kubectl("apply --server-side -f -", labelled("c")), /outage serverside-applied/);
    assert.match(
      attempt("apply --server-side --field-manager other -f -", labelled("d")).stderr,
      /conflict with "kubectl"/,
    );
    assert.match(attempt("apply -f -", policy("b", {}, { tains: [] })).stderr, /unknown field "spec.tains"/);
  });

  await t.test("a patch of the status changes the taints, and a watch shows it", async (t) => {
    const watcher = spawn("kubectl", argv("get clusters --watch"), options);
    t.after(() => watcher.kill());
    const rows = follow(watcher.stdout);
    await rows.until(/True/);
    kubectl(`patch cluster m --subresource=status --type=merge -p ${JSON.stringify({ status: ready("False") })}`);
    await rows.until(/m +v1.34.0 +Push +False/);
    assert.match(kubectl("get cluster m -o jsonpath={.spec.taints[*].key}"), /example.com\/outage/);
    await log.until(/cluster\/m {2}\+ example.com\/outage:NoSchedule added by policy outage/);
  });

  await t.test("a cluster takes a patch with no --type, and an apply", () => {
    assert.equal(kubectl('patch cluster m -p {"spec":{"region":"us"}} -o jsonpath={.spec.region}'), "us");
    kubectl("apply -f -", cluster("n"));
    assert.match(kubectl("apply -f -", { ...cluster("n"), spec: { syncMode: "Push" } }), /n configured/);
  });

  await t.test("delete", () => {
    assert.match(kubectl("delete clustertaintpolicy outage"), /"outage" deleted/);
    assert.match(attempt("get clustertaintpolicy outage").stderr, /NotFound/);
  });
});
