import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import yaml from "js-yaml";
import { explainPlacement, place } from "kubetaint";
import { kubetaint, root } from "../support/command.mjs";
import { documents, NOW, node } from "./documents.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const casePath = (name) => `tests/cases/placement/${name}.yaml`;
const placeCase = (name, ...flags) => kubetaint(["place", "--now", NOW, casePath(name), ...flags]);
const pod = (name, spec) => `${JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name }, spec })}\n`;

/** The call, the case, and what the two streams must say together, with runs of white space as one space. */
const ANSWERS = [
  [
    "place",
    "first-toleration-wins",
    ["can be placed on birch if running on birch: evicted after 180s", "swap the two"],
  ],
  [
    "place",
    "master-vs-control-plane",
    ["can be placed nowhere", "are different keys", "the key matches, but the value does not", "operator: Exists"],
  ],
  [
    "place",
    "no-automatic-failover",
    [
      "heron cluster.karmada.io/not-ready:NoSchedule is not tolerated wherever it runs not evicted by a taint",
      "for want of a NoExecute taint",
    ],
  ],
  [
    "place",
    "noschedule-does-not-keep-out",
    [
      "mailer can be placed on curlew",
      "the seconds are ignored",
      "can still grow there for ResourceBinding post/indexer-deployment",
      "nothing is evicted from curlew",
    ],
  ],
  [
    "place --now 2026-03-02T08:00:00Z",
    "nowhere-to-go",
    [
      "after 240s (2026-03-02T08:04:00Z) from avocet",
      "tariffs-configmap: nowhere else to go",
      "dunlin clusterNames wants name In [avocet]",
      "A later recovery does not undo it",
    ],
  ],
  [
    "place",
    "three-switches",
    [
      "plover: evicted after 120s",
      "plover: evicted at once tolerates cluster.karmada.io/unreachable:NoExecute for 900s",
      "`--enable-no-execute-taint-eviction`, off in a stock Karmada",
    ],
  ],
  [
    "place --no-allow-no-execute",
    "three-switches",
    ["error[no-execute-not-allowed]", "wherever it runs not evicted by a taint"],
  ],
  ["place", "wrong-yaml-types", ["yaml:21:12", 'write "true"', "yaml:29:3", "make it a list", "refuses this workload"]],
  ["place", "fallback-groups", ["can be placed on c, b", "d its group last is a fallback"]],
  [
    "place",
    "applied-placement-decides-eviction",
    ["resourcebinding/z after 60s (2027-01-01T00:01:00Z) from a", "wrap around"],
  ],
  ["place", "evicted-from-every-cluster-it-has", ["2 evictions, 2 with nowhere else to go"]],
  ["place", "karmada-admission", ["clusterAffinity or clusterAffinities, never both"]],
  ["place", "misplaced-tolerations", ["belongs at spec.template.spec.tolerations"]],
  ["place", "node-affinity", ["can be placed on a, c", "d nodeSelector wants label os In [linux]"]],
  ["place", "node-name", ["deployment/pinned can be placed on a", "pod/running can be placed on a, b"]],
  [
    "explain rb/post/indexer-deployment --on curlew",
    "noschedule-does-not-keep-out",
    ["where it runs now placement can grow there"],
  ],
  [
    "explain pod/slow --on node/a",
    "evictions-in-time-order",
    ["is evicted after 300s", "which DefaultTolerationSeconds admission adds"],
  ],
  [
    "eval",
    "../taints/missing-condition",
    [
      "tern + fleet.example/dns:NoSchedule added by policy dns-guard wren <none> stilt fleet.example/dns:NoSchedule unchanged",
    ],
  ],
  ["explain wren", "../taints/missing-condition", ["needs the condition to be reported"]],
  ["explain stilt", "../taints/missing-condition", ["stays policy dns-guard does not remove it"]],
];

for (const [call, name, phrases] of ANSWERS) {
  test(`${call} makes ${name} plain`, () => {
    const { stdout, stderr } = kubetaint(["--now", NOW, ...call.split(" "), casePath(name)]);
    const said = (stdout + stderr).replace(/\s+/g, " ");
    for (const phrase of phrases) assert.ok(said.includes(phrase), `${phrase}\nis not in\n${stdout}${stderr}`);
  });
}

test("the manual shows what the commands print", () => {
  const manual = read("docs/command.md");
  const shown = (start) =>
    manual
      .split("```text\n")
      .find((block) => block.startsWith(start))
      .split("```")[0];
  assert.ok(placeCase("evictions-in-time-order").stdout.includes(shown("pod/quick")));
  const { stdout } = kubetaint(["explain", "pod/netwatch", "--on", "elm", casePath("master-vs-control-plane")]);
  assert.equal(stdout, shown("pod/netwatch"));
});

test("--no-evict-on-no-execute still blocks, evicts nothing and says why", () => {
  assert.match(placeCase("three-switches").stdout, /evicted at once/);
  const { stdout, stderr } = placeCase("three-switches", "--no-evict-on-no-execute");
  assert.match(stdout, /fleet.example\/sick:NoExecute is not tolerated/);
  assert.doesNotMatch(stdout, /if running on/);
  assert.match(stderr, /`--enable-no-execute-taint-eviction` is off/);
});

test("--comparison-operators admits Gt, which then compares", () => {
  const tier = (value) => node(`tier-${value}`, "True", { taints: [{ key: "tier", value, effect: "NoSchedule" }] });
  const input = documents(
    tier("2"),
    tier("10"),
    pod("p", { tolerations: [{ key: "tier", operator: "Gt", value: "5" }] }),
  );
  const off = kubetaint(["place"], { input });
  assert.deepEqual([off.status, off.stdout], [1, ""]);
  assert.match(off.stderr, /TaintTolerationComparisonOperators/);
  const on = kubetaint(["place", "--comparison-operators"], { input });
  assert.equal(on.status, 0);
  assert.match(on.stdout, /can be placed on +tier-10\n +cannot be placed on +tier-2\n/);
});

test("-o json is the library's result", () => {
  const file = casePath("nowhere-to-go");
  const source = { file, text: read(file) };
  assert.deepEqual(JSON.parse(placeCase("nowhere-to-go", "-ojson").stdout), place(source, { now: NOW }));
  const { stdout } = kubetaint(["explain", "pp/tariffs", "--on", "avocet", "-ojson", "--now", NOW, file]);
  const workload = { kind: "PropagationPolicy", name: "tariffs" };
  assert.deepEqual(JSON.parse(stdout), explainPlacement(source, workload, "avocet", { now: NOW }));
});

test("the remedy, pasted, lets the pod on for good", () => {
  const taints = ["NoSchedule", "NoExecute"].map((effect) => ({ key: "gpu", value: "true", effect }));
  const sick = node("a", "True", { taints });
  const told = kubetaint(["explain", "po/p", "--on", "a"], { input: documents(sick, pod("p", {})) }).stdout;
  const tolerations = yaml.load(told.split("spec.tolerations:\n")[1]);
  const { stdout } = kubetaint(["place"], { input: documents(sick, pod("p", { tolerations })) });
  assert.match(stdout, /can be placed on +a\n +wherever it runs +not evicted/);
});

test("a workload may be named as kubectl names it, and one that is missing is an error", () => {
  const explained = (name) => kubetaint(["explain", name, "--on", "a", casePath("node-name")]);
  for (const name of ["deploy/pinned", "deployment.apps/pinned", "Deployments/default/pinned"]) {
    assert.match(explained(name).stdout, /^deployment\/pinned on node a\n/);
  }
  const { status, stdout, stderr } = explained("deploy/pined");
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /not-found.*pinned/);
});

test("with no node in the input, a pod is not called unplaceable", () => {
  const { stdout } = kubetaint(["place"], { input: pod("p", {}) });
  assert.match(stdout, /nothing to place it on/);
  assert.doesNotMatch(stdout, /nowhere/);
});

test("thousands of workloads and nodes make a short report that keeps the urgent, and --all the whole", () => {
  const nodes = Array.from({ length: 1000 }, (_, n) => node(`n${n}`, n < 100 ? "False" : "True"));
  const pods = Array.from({ length: 3000 }, (_, n) =>
    pod(`p${n}`, { nodeName: `n${n % 1000}`, tolerations: [{ key: `k${n % 50}`, operator: "Exists" }] }),
  );
  const input = documents(...nodes, ...pods, pod("stuck", { nodeSelector: { pool: "none" } }));
  const brief = kubetaint(["place"], { input }).stdout;
  const lines = brief.split("\n");
  assert.ok(lines.length < 450 && lines.every((line) => line.length < 160));
  assert.equal(lines[0], "pod/stuck");
  for (const phrase of [
    "and 896 more",
    " more workloads",
    "3,001 workloads, of which 1 can",
    "300 evictions",
    "and 180 more evictions",
    "--all",
  ]) {
    assert.ok(brief.includes(phrase), phrase);
  }
  const whole = kubetaint(["place", "--all"], { input }).stdout;
  assert.equal(new Set(whole.match(/pod\/\w+/g)).size, 3001);
  assert.doesNotMatch(whole, / more|--all/);
});
