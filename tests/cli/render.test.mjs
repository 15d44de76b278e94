// The gate on repositories that need rendering, with the real kustomize and helm.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { whatIfEach } from "kubetaint";
import { diffPaths, formatDiff, formatWhatIf, readBuilds } from "kubetaint/files";
import { folderWith, kubetaint, manifest, root } from "../support/command.mjs";
import { budget, deployment, nodes, object, spread } from "../support/manifests.mjs";
import { needs } from "../support/programs.mjs";

const TOOLS = needs("kustomize", "helm");
const json = JSON.stringify;
const WEB = deployment("web", 3, spread("web"));

const CHART = {
  "charts/web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
  "charts/web/values.yaml": "{replicas: 3, image: app}",
  "charts/web/templates/web.yaml": json(WEB)
    .replace('"replicas":3', '"replicas": {{ .Values.replicas }} ')
    .replace("app:1", "{{ .Values.image }}"),
};
const helmRelease = (spec, chart = { chart: "./charts/web", sourceRef: { kind: "GitRepository", name: "own" } }) =>
  json(object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", { chart: { spec: chart }, ...spec }));
const application = (helm) =>
  json(object("argoproj.io/v1alpha1", "Application", "web", { source: { path: "charts/web", helm } }));
const overlay = (fields) => json({ resources: ["../../base"], ...fields });
const patch = (path, value) => ({
  patches: [{ target: { kind: "Deployment" }, patch: json([{ op: value ? "add" : "remove", path, value }]) }],
});

const OVERLAYS = {
  "base/kustomization.yaml": "resources: [web.yaml]",
  "base/web.yaml": json(WEB),
  "overlays/dev/kustomization.yaml": overlay({ replicas: [{ name: "web", count: 1 }] }),
  "overlays/prod/kustomization.yaml": overlay(),
};
const PROD = "overlays/prod/kustomization.yaml";
const REMOTE = { chart: "web", sourceRef: { kind: "HelmRepository", name: "far" } };

/** For each: the repository, the files that change, the verdict, and what the report says. */
const CHANGES = {
  "an image in an overlay": [OVERLAYS, { [PROD]: overlay({ images: [{ name: "app", newTag: "2" }] }) }, "same"],
  "one replica in one overlay": [
    OVERLAYS,
    { [PROD]: overlay({ replicas: [{ name: "web", count: 1 }] }) },
    "worse",
    /deployment\/shop\/web .*in overlays\/prod/,
  ],
  "a patch that drops the spread": [
    OVERLAYS,
    { [PROD]: overlay(patch("/spec/template/spec/topologySpreadConstraints")) },
    "worse",
    /deployment\/shop\/web/,
  ],
  "a budget that blocks": [
    OVERLAYS,
    {
      [PROD]: overlay({ resources: ["../../base", "budget.yaml"] }),
      "overlays/prod/budget.yaml": json(budget("web", { minAvailable: 3 })),
    },
    "worse",
    /from being drained/,
  ],
  "a new selector, with no nodes": [
    OVERLAYS,
    { [PROD]: overlay(patch("/spec/template/spec/nodeSelector", { pool: "x" })) },
    "not-compared",
    /only real nodes can judge/,
  ],
  "a new selector that no node has": [
    { ...OVERLAYS, "nodes.json": json(nodes("a1 b1 c1")) },
    { [PROD]: overlay(patch("/spec/template/spec/nodeSelector", { pool: "x" })) },
    "worse",
    /is down/,
  ],
  "an overlay that no longer builds": [
    OVERLAYS,
    { [PROD]: overlay({ resources: ["../../base", "gone.yaml"] }) },
    "not-compared",
    /overlays\/prod differs/,
  ],
  "a chart's own values": [CHART, { "charts/web/values.yaml": "{replicas: 1, image: app}" }, "worse", /web/],
  "the values of a HelmRelease": [
    { ...CHART, "web.yaml": helmRelease({ values: { replicas: 2 } }) },
    { "web.yaml": helmRelease({ values: { replicas: 1 } }) },
    "worse",
    /before: 2/,
  ],
  "the image of a HelmRelease": [
    { ...CHART, "web.yaml": helmRelease({}) },
    { "web.yaml": helmRelease({ values: { image: "app:2" } }) },
    "same",
  ],
  "the ConfigMap that a HelmRelease takes values from": [
    {
      ...CHART,
      "web.yaml": helmRelease({ valuesFrom: [{ kind: "ConfigMap", name: "v" }] }),
      "v.yaml": json({ ...object("v1", "ConfigMap", "v"), data: { "values.yaml": "replicas: 4" } }),
    },
    { "v.yaml": json({ ...object("v1", "ConfigMap", "v"), data: { "values.yaml": "replicas: 1" } }) },
    "worse",
    /before: 4/,
  ],
  "the values of a remote chart": [
    { "web.yaml": helmRelease({}, REMOTE) },
    { "web.yaml": helmRelease({ values: { replicas: 1 } }, REMOTE) },
    "not-compared",
    /its chart is not in this repository/,
  ],
  "an Application's values file": [
    { ...CHART, "web.yaml": application({ valueFiles: ["prod.yaml"] }), "charts/web/prod.yaml": "replicas: 5" },
    { "charts/web/prod.yaml": "replicas: 1" },
    "worse",
    /before: 5/,
  ],
  "an Application's parameter": [
    { ...CHART, "web.yaml": application({ parameters: [{ name: "replicas", value: "1" }] }) },
    { "web.yaml": application({ parameters: [{ name: "replicas", value: "3" }] }) },
    "better",
  ],
};

function sides(t, before, edits) {
  return [before, { ...before, ...edits }].map((files) => folderWith(t, files));
}

for (const [name, [before, edits, verdict, said = /./]] of Object.entries(CHANGES)) {
  test(`${name}: ${verdict}`, TOOLS, async (t) => {
    const paths = sides(t, before, edits);
    const { status, stdout } = kubetaint(["diff", ...paths, "--fail-on", "worse"]);
    const result = await diffPaths(...paths);
    assert.deepEqual([result.verdict, status], [verdict, Number(["worse", "not-compared"].includes(verdict))], stdout);
    assert.match(stdout, said);
    assert.equal(formatDiff(result), stdout);
    assert.equal((await diffPaths(paths[0], paths[0])).verdict, "same");
  });
}

test("a finding in a rendered object points at the file and line that people edit", TOOLS, (t) => {
  const text = `# Drains
apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: web, namespace: shop}\nspec:
  selector: {matchLabels: {app: web}}\n  maxUnavailable: 0\n`;
  const cwd = folderWith(t, {
    "base/kustomization.yaml": "resources: [web.yaml, budget.yaml]",
    "base/web.yaml": json(WEB),
    "base/budget.yaml": text,
    [PROD]: overlay({ namePrefix: "prod-" }),
  });
  const { diagnostics } = JSON.parse(kubetaint(["check", ".", "-o", "json"], { cwd }).stdout);
  const { file, line } = diagnostics.find(({ code }) => code === "budget-blocks");
  assert.deepEqual([file, line], ["base/budget.yaml", 2]);
});

test("without the programs, a change is not compared", (t) => {
  const paths = sides(t, OVERLAYS, { [PROD]: overlay({ replicas: [{ name: "web", count: 1 }] }) });
  const { status, stdout } = kubetaint(["diff", ...paths, "--fail-on", "worse"], { env: { PATH: folderWith(t, {}) } });
  assert.equal(status, 1);
  assert.match(stdout, /neither kustomize nor kubectl is on PATH/);
});

test("a remote base is fetched only with --allow-network", TOOLS, async (t) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(json(WEB), () => requests++)).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/web.yaml`;
  const cwd = folderWith(t, { "kustomization.yaml": json({ resources: [url] }), "a.json": json(nodes("a1")) });
  const words = [join(root, manifest.bin.kubetaint), "place", ".", "a.json", "-o", "json"];
  const place = async (...flags) =>
    JSON.parse((await promisify(execFile)(process.execPath, [...words, ...flags], { cwd })).stdout);
  const offline = await place();
  assert.deepEqual([requests, offline.diagnostics.some(({ code }) => code === "not-rendered")], [0, true]);
  assert.equal((await place("--allow-network")).placements.length, 1);
});

test("a Node program reads a folder's builds, and prints as the command does", TOOLS, async (t) => {
  const cwd = folderWith(t, OVERLAYS);
  const builds = await readBuilds(cwd);
  assert.deepEqual(
    builds.map(({ name }) => name),
    ["overlays/dev", "overlays/prod"],
  );
  const { stdout } = kubetaint(["what-if", "--each", "zone", "overlays/dev"], { cwd });
  assert.equal(formatWhatIf(whatIfEach(builds[0].sources, "zone")), stdout);
  await assert.rejects(readBuilds(join(cwd, "missing")), /missing/);
});
