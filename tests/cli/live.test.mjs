// `kubectl kubetaint` and --live, with the real kubectl.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { kinds, parseYaml } from "kubetaint";
import { cluster, policy, serve } from "../server/api.mjs";
import { apiServer, kubeconfigOf, SHOP } from "../support/api-server.mjs";
import { folderWith, kubetaint, root, startKubetaint } from "../support/command.mjs";
import { installPrograms, needs } from "../support/programs.mjs";

const WITH_KUBECTL = needs("kubectl");

/** Gives a function that runs a command line where kubectl knows only these servers. */
function terminal(t, urls, files = {}) {
  const cwd = folderWith(t, { config: kubeconfigOf(urls), ...files });
  const env = { PATH: installPrograms(cwd), HOME: cwd, KUBECONFIG: join(cwd, "config") };
  return (line) =>
    new Promise((resolve) => {
      execFile("sh", ["-c", line], { cwd, env, timeout: 120_000 }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
}

async function shop(t, settings, files) {
  const { url, requests } = await apiServer(t, settings);
  const isList = (request) => /^\w+ \/(api|apis\/[^/]+)\/[^/]+\/./.test(request);
  const listed = () =>
    requests
      .splice(0)
      .filter(isList)
      .map((request) => request.replace(/^GET \/.*?v1\w*\//, ""))
      .sort();
  return { run: terminal(t, { shop: url }, files), listed };
}

const appsOf = ({ stdout }) => Object.fromEntries(JSON.parse(stdout).apps.map((app) => [app.app.name, app]));
const json = JSON.stringify;

test("the plugin reads `kubetaint serve`", WITH_KUBECTL, async (t) => {
  const down = { ...cluster("oslo"), status: { conditions: [{ type: "Ready", status: "False" }] } };
  const [first, second] = [await serve(t, [down, policy("outage")]), await serve(t, [cluster("tokyo")])];
  const evicting = policy("outage", {}, { taints: [{ key: "example.com/outage", effect: "NoExecute" }] });
  const run = terminal(
    t,
    { first: first.url, second: second.url },
    {
      other: kubeconfigOf({ second: second.url }),
      "new.yaml": json(evicting),
      "old.yaml": json(policy("outage")),
      "twice.yaml": `${json(evicting)}\n${json(evicting)}`,
    },
  );

  await t.test("it names the kinds that are not installed", async () => {
    const { status, stdout, stderr } = await run("kubectl kubetaint eval");
    assert.equal(status, 0, stderr);
    assert.match(stdout, /oslo +example.com\/outage:NoSchedule/);
    assert.match(stderr, /^info: not installed, so unchecked: nodes, managedclusters$/m);
    assert.equal((await run("kubetaint eval --live")).stdout, stdout);
  });

  await t.test("--context and --kubeconfig choose the server", async () => {
    for (const flag of ["--context second", "--kubeconfig other"]) {
      assert.match((await run(`kubectl kubetaint eval ${flag}`)).stdout, /^NAME.*\ntokyo +<none>\n$/);
    }
  });

  await t.test("a file's object replaces the live one, which is no fault", async () => {
    const { stdout, stderr } = await run("kubectl kubetaint eval new.yaml");
    assert.match(stdout, /\+ example.com\/outage:NoExecute/);
    assert.doesNotMatch(stderr, /duplicate-object/);
    assert.match((await run("kubectl kubetaint eval twice.yaml")).stderr, /duplicate-object.*\n.*twice.yaml:2/);
  });

  await t.test("diff tells what applying a path does, or compares two over the live objects", async () => {
    for (const paths of ["new.yaml", "old.yaml new.yaml"]) {
      const { status, stdout, stderr } = await run(`kubectl kubetaint diff ${paths}`);
      assert.equal(status, 1, stderr);
      assert.match(stdout, /oslo +example.com\/outage:NoExecute +gained/);
      assert.doesNotMatch(stderr, /duplicate-object/);
    }
    assert.equal((await run("kubectl kubetaint diff old.yaml")).status, 0);
  });

  await t.test("check, and what-if with no app, give no all-clear", async () => {
    assert.match((await run("kubectl kubetaint check")).stdout, /^Checked the live objects: 1 warning/);
    const { status, stdout, stderr } = await run("kubectl kubetaint what-if --down tokyo --context second");
    assert.deepEqual([status, stdout], [1, "No app was checked, so this is no all-clear.\n"]);
    assert.match(stderr, /not installed, so unchecked: .*resourcebindings.*deployments/);
  });
});

test("each question lists only what it needs", WITH_KUBECTL, async (t) => {
  const { run, listed } = await shop(t);
  const apps = appsOf(await run("kubectl kubetaint what-if --down node-3 -o json"));
  assert.deepEqual([apps.ledger.outcome, apps.web.outcome, apps.web.unchecked], ["down", "moves", []]);
  const all =
    "cronjobs csidrivers csinodes daemonsets deployments devicetaintrules jobs limitranges namespaces nodes persistentvolumeclaims persistentvolumes poddisruptionbudgets pods priorityclasses replicasets resourcequotas resourceslices runtimeclasses statefulsets storageclasses";
  assert.deepEqual(listed(), all.split(" "));

  for (const question of ["eval", "explain node-1", "explain node/node-1", "what-if --down node-9"]) {
    await run(`kubectl kubetaint ${question}`);
    assert.deepEqual(listed(), ["nodes"], question);
  }
  for (const workload of ["pod/shop/report", "pod/report -n shop", "report -n shop"]) {
    assert.match((await run(`kubectl kubetaint explain ${workload}`)).stdout, /The input agrees/);
    assert.deepEqual(
      listed().filter((path) => /(pods|replicasets)$/.test(path)),
      ["namespaces/shop/replicasets", "pods"],
    );
  }
});

test("a forbidden kind is named, and what rests on it is unchecked", WITH_KUBECTL, async (t) => {
  const { run } = await shop(t, { refused: { persistentvolumes: 403 } });
  const { ledger, web } = appsOf(await run("kubectl kubetaint what-if --down node-3 -o json"));
  assert.deepEqual([ledger.unchecked.map(({ type }) => type), web.unchecked], [["volume"], []]);
  for (const question of ["what-if --down node-3", "what-if --each zone -o markdown", "place"]) {
    const { stdout, stderr } = await run(`kubectl kubetaint ${question}`);
    assert.match(stdout, /^Unchecked, because you may not list them: persistentvolumes\.$/m);
    assert.match(stderr, /^warning\[kind-forbidden\]: you may not list persistentvolumes/m);
  }
});

test("forbidden policies leave every app unchecked, and one namespace those that move", WITH_KUBECTL, async (t) => {
  const node = kinds().find(({ kind }) => kind === "Node");
  const { run } = await shop(t, { served: [node, ...node.related], refused: { nodereadinessrules: 403 } });
  const types = ({ unchecked }) => unchecked.map(({ type }) => type);
  const { web, report } = appsOf(await run("kubectl kubetaint what-if --down node-3 -n shop -o json"));
  assert.deepEqual([types(web), types(report)], [["policy", "room"], ["policy"]]);
  const { outages } = JSON.parse((await run("kubectl kubetaint what-if --each node -o json")).stdout);
  assert.deepEqual([outages[0].name, outages[0].apps.map(types)], ["node-3", [["policy"], ["policy"]]]);
});

const example = (path) => readFileSync(join(root, "examples/gitops", path), "utf8");
const GITOPS = ["apps", "fleet", "policies"]
  .flatMap((folder) => readdirSync(join(root, "examples/gitops", folder)).map((name) => example(`${folder}/${name}`)))
  .flatMap((text) => parseYaml(text));
const CLUSTER = kinds().find(({ kind }) => kind === "Cluster");
const KARMADA = { objects: GITOPS, served: [kinds().find(({ kind }) => kind === "Node"), CLUSTER, ...CLUSTER.related] };

test("a kind whose absence would not show leaves every app unchecked, and fails", WITH_KUBECTL, async (t) => {
  for (const resource of ["resourcebindings", "propagationpolicies", "overridepolicies", "clustertaintpolicies"]) {
    const { run } = await shop(t, { ...KARMADA, refused: { [resource]: 403 } });
    const { status, stdout } = await run("kubectl kubetaint what-if --down tokyo -o json");
    const { apps, suggestions } = JSON.parse(stdout);
    assert.deepEqual([status, apps.length, suggestions], [1, 3, []]);
    for (const { unchecked } of apps) assert.equal(unchecked.at(-1).summary, `${resource} were not read`);
  }
  const { run } = await shop(t, { ...KARMADA, refused: { nodes: 403 } });
  assert.equal((await run("kubectl kubetaint what-if --down lab")).status, 0);
});

test("files are applied to the live objects as kubectl would apply them", WITH_KUBECTL, async (t) => {
  const [ledger, outage] = [example("apps/ledger.yaml"), example("policies/outage.yaml")];
  const { status, ...oslo } = GITOPS.find((object) => object.metadata?.name === "oslo");
  const { run } = await shop(t, KARMADA, {
    "old/ledger.yaml": ledger,
    "fragile/ledger.yaml": ledger.replace(/.*affinityName: spare.*\n/, ""),
    "more/ledger.yaml": ledger,
    "more/outage.yaml": outage,
    "outage.yaml": outage,
    "oslo.json": json(oslo),
    "unplaced.yaml": ledger.replaceAll(/,? *namespace: shop/g, ""),
  });
  for (const [paths, exit, said] of [
    ["old fragile", 1, /ledger +worse +more fragile +no longer survives the loss of dublin/],
    ["more old", 1, /example.com\/outage:NoExecute +no longer added/],
    ["more outage.yaml", 1, /deletes 2 workloads/],
    ["oslo.json", 0, /no difference/],
    ["unplaced.yaml -n shop", 1, /namespace-not-applied.*ledger has no namespace/],
  ]) {
    const { status, stdout } = await run(`kubectl kubetaint diff ${paths} 2>&1`);
    assert.match(stdout, said);
    assert.equal(status, exit, paths);
  }
});

test("a Pending pod is explained to a user who may not list nodes", WITH_KUBECTL, async (t) => {
  const { run } = await shop(t, { refused: { nodes: 403 } });
  const { stdout } = await run("kubectl kubetaint explain pod/report -n shop");
  assert.match(stdout, /The scheduler could not place.*may not list them: nodes/s);
  const outage = await run("kubectl kubetaint what-if --down node-3");
  assert.deepEqual([outage.status, outage.stdout], [2, ""]);
  assert.match(outage.stderr, /you may not list nodes/);
});

test("pods are read from a cluster that has no node yet", WITH_KUBECTL, async (t) => {
  const { run } = await shop(t, { objects: SHOP.filter(({ kind }) => kind !== "Node") });
  assert.match((await run("kubectl kubetaint place")).stdout, /pod\/shop\/report/);
});

for (const [name, refused, flags, said] of [
  ["a list that fails", { pods: 500 }, "", /etcd is away/],
  ["a user who is not logged in", { nodes: 401 }, "", /kubectl: /],
  ["a group that cannot be discovered", { "apps/v1": 503 }, "", /couldn't get resource list for apps/],
  ["a context that does not exist", {}, "--context 'x; touch y'", /x; touch y/],
]) {
  test(`${name} is an error, and no answer`, WITH_KUBECTL, async (t) => {
    const { run } = await shop(t, { refused });
    const { status, stdout, stderr } = await run(`kubectl kubetaint what-if --down node-3 ${flags}`);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, said);
    assert.match(stderr, /^error: "kubectl get .*" failed, so there is no answer$/m);
  });
}

test("a pipe is read only when it is named, and --no-live runs no kubectl", WITH_KUBECTL, async (t) => {
  const { run, listed } = await shop(t, {}, { "oslo.json": json(cluster("oslo")), "empty.yaml": "" });
  assert.match((await run("cat oslo.json | kubectl kubetaint eval")).stderr, /standard input is read only if/);
  assert.match((await run("cat oslo.json | kubectl kubetaint eval -")).stdout, /node\/node-1.*cluster\/oslo/s);
  assert.equal((await run("kubectl kubetaint eval empty.yaml")).status, 2);
  listed();
  assert.match((await run("kubectl kubetaint eval --no-live oslo.json")).stdout, /^NAME.*\noslo +<none>\n$/);
  assert.deepEqual(listed(), []);
});

test("kubectl completes the plugin's words, and the names of nodes", WITH_KUBECTL, async (t) => {
  const { run } = await shop(t);
  assert.match((await run("kubectl __complete kubetaint wh")).stdout, /^what-if\t.*\n:4\n$/);
  assert.equal((await run("kubectl __complete kubetaint what-if --down node-1,node-3")).stdout, "node-1,node-3\n:4\n");
});

test("a kubectl that is missing, or prints nothing, is an error", (t) => {
  const folder = folderWith(t, {});
  const missing = kubetaint(["eval", "--live"], { env: { PATH: folder } });
  assert.deepEqual([missing.status, missing.stdout], [2, ""]);
  assert.match(missing.stderr, /cannot run kubectl: no such file/);
  const silent = kubetaint(["eval", "--live"], { env: { PATH: installPrograms(folder, { kubectl: "true" }) } });
  assert.deepEqual([silent.status, silent.stdout], [2, ""]);
  assert.match(silent.stderr, /printed nothing/);
});

test("kubectl's flags need --live, and --fix refuses it", () => {
  assert.match(kubetaint(["eval", "-n", "shop"]).stderr, /--namespace is for kubectl, which runs only with --live/);
  assert.match(kubetaint(["check", "--fix", "--live", "."]).stderr, /add --no-live/);
});

const WITHOUT_AGGREGATED_API = `case "$*" in
  *--raw*cluster.karmada.io*) echo "Error from server (ServiceUnavailable): the server is unable to answer" >&2 ;;
  *) echo "error: the server doesn't have a resource type \\"$2\\"" >&2 ;;
esac
case "$*" in *--raw*cluster.karmada.io*) exit 1 ;; *--raw*) exit 0 ;; *) exit 1 ;; esac`;

test("an aggregated API that is down is no kind that is not installed", (t) => {
  const env = { PATH: installPrograms(folderWith(t, {}), { kubectl: WITHOUT_AGGREGATED_API }) };
  for (const command of ["eval", "check"]) {
    const { status, stdout, stderr } = kubetaint([command, "--live"], { env });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /ServiceUnavailable.*\n.*clusters.cluster.karmada.io.* failed/);
  }
});

test("kubectl gets the flags for a connection", (t) => {
  const env = { PATH: installPrograms(folderWith(t, {}), { kubectl: 'echo "$*" >&2; exit 1' }) };
  const flags = "--as viewer --as-group a --as-group b --request-timeout=3s --insecure-skip-tls-verify";
  assert.match(
    kubetaint(["eval", "--live", ...flags.split(" ")], { env }).stderr,
    /--as=viewer --as-group=a --as-group=b --request-timeout=3s --insecure-skip-tls-verify=true$/m,
  );
});

test("kubectl ends when the command is ended", async (t) => {
  const waiting = `trap 'echo ended > "$MARK"; exit' TERM; echo waiting >&2; while :; do sleep 0.05; done`;
  const folder = folderWith(t, {});
  const env = { PATH: installPrograms(folder, { kubectl: waiting }), MARK: join(folder, "mark") };
  const child = startKubetaint(["eval", "--live"], { env });
  await once(child.stderr, "data");
  const watcher = watch(folder);
  t.after(() => watcher.close());
  child.kill();
  const [[, signal], [, changed]] = await Promise.all([once(child, "exit"), once(watcher, "change")]);
  assert.deepEqual([signal, changed], ["SIGTERM", "mark"]);
});

test("a snapshot answers as the cluster does, and says what it may not list", WITH_KUBECTL, async (t) => {
  const { run } = await shop(t);
  const written = await run("kubectl kubetaint snapshot > cluster.yaml");
  assert.equal(written.status, 0, written.stderr);
  const outages = async (line) => JSON.parse((await run(`${line} --each node -o json`)).stdout).outages;
  const live = await outages("kubectl kubetaint what-if");
  assert.ok(live.some(({ apps }) => apps.length > 0));
  assert.deepEqual(await outages("kubetaint what-if cluster.yaml"), live);

  const denied = await shop(t, { refused: { poddisruptionbudgets: 403 } });
  const partial = await denied.run("kubectl kubetaint snapshot");
  assert.equal(partial.status, 1);
  assert.match(partial.stdout, /^# Unchecked, because you may not list them: poddisruptionbudgets/m);
});
