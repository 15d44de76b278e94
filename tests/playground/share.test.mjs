import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { check, evaluate, parseYaml, place } from "kubetaint";
import { importSource } from "./source.mjs";

const { redactWork } = await importSource("share/share.worker.ts");
const { fromFragment, toFragment } = await importSource("share/link.ts");
const { DEFAULT_SWITCHES } = await importSource("store.ts");

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const workOf = (clusters, policies = "") => ({
  clusters,
  policies,
  switches: DEFAULT_SWITCHES,
  before: undefined,
  outage: [],
  tab: "Taints",
});
const redact = (text) => redactWork(workOf(text)).work.clusters;
function answers({ clusters, policies }) {
  const given = [[clusters, policies], { now: new Date(0) }];
  const { placements, evictions } = place(...given);
  const faults = check(...given).diagnostics.filter(({ severity }) => severity !== "info");
  return [evaluate(...given).targets, placements, evictions, faults.map(({ code }) => code).sort()];
}

const PRIVATE =
  /:\/\/|endpoint|secret|proxy(URL|Header)|last-applied|managedFields|registry\.|log-level|\b\d+(\.\d+){3}\b|machine ?id|hunter2/i;
const SAMPLES = [
  ...["describe-clusters.txt", "get-clusters.json", "get-clusters.yaml"].map((name) => [
    `karmada/${name}`,
    "karmada/get-policies.yaml",
  ]),
  ...[
    "describe-node.txt",
    "describe-nodes.txt",
    "get-node-managed-fields.json",
    "get-node-managed-fields.yaml",
    "get-nodes.json",
    "get-nodes.yaml",
    "raw-nodelist.json",
  ].map((name) => [`kubernetes/${name}`, "kubernetes/get-workloads.yaml"]),
  ["kubernetes/get-nodes.yaml", "kubernetes/describe-pod.txt"],
];
for (const names of SAMPLES) {
  test(`${names.join(" with ")} gives the same answers, and nothing private`, async () => {
    const whole = workOf(...names.map((name) => read(`samples/${name}`)));
    const { work } = await fromFragment(
      await toFragment(redactWork({ ...whole, before: whole.policies, tab: "Compare" }).work),
    );
    assert.match(whole.clusters, PRIVATE);
    // A cluster's apiEnablements name kinds, such as Secret and Endpoints.
    assert.doesNotMatch(JSON.stringify(work).replace(/kind(\\")?: (\\")?\w+/g, ""), PRIVATE);
    assert.ok(answers(whole)[0].length > 0);
    assert.deepEqual(answers(work), answers(whole));
  });
}

const CLUSTER = `# Mine.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: a}   # Odd spacing.
status:
  conditions: [{ type: Ready, status: False }]
`;
const LEAKY = `${CLUSTER}spec:\n  apiEndpoint: hunter2\n  proxyHeader: { key: hunter2 }\n  secretRef: { name: hunter2 }\n`;
const POD =
  "kind: Pod\nmetadata: { name: p }\nspec:\n  containers:\n  - name: app\n    image: hunter2\n    env: [{ name: A, value: hunter2 }]\n";
const POLICY = `apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: p
  annotations: { note: hunter2, kubetaint/ignore: taint-never-removed }
spec:
  addOnConditions: [{ conditionType: Ready, operator: In, statusValues: [False] }]
  taints: [{ key: k, effect: NoSchedule }]
`;
const json = JSON.stringify(parseYaml(LEAKY)[0]);
const FORMS = {
  YAML: LEAKY,
  "JSON values in a row": `${json}\n${json.replace('"a"', '"b"')}`,
  "an array of wrappers": `[{"jsonData": ${json}, "token": "hunter2"}]`,
  "a here-document": `$ kubectl --token hunter2 apply -f - <<EOF\n${CLUSTER}---\n${POLICY}EOF\n`,
  "a prompt": `me@hunter2:~$ kubectl get clusters -o yaml\n${CLUSTER}`,
  "a chat message": `It is hunter2\n\`\`\`yaml\n${CLUSTER}\`\`\`\nthanks, hunter2\n`,
  "a field that is commented out": `${CLUSTER}# secretRef:\n#   name: hunter2\n`,
  "a comment that stands alone": `# https://hunter2\n---\n${CLUSTER}--- # password hunter2\n`,
  "a variable that is commented out": `${POD}  # - name: B\n  #   value: hunter2\n  nodeName: n\n`,
  "an annotation that is commented out": `${CLUSTER}# example.com/owner: hunter2\n`,
  "a host and its port in a comment": `# It is at hunter2.example:6443\n${CLUSTER}`,
  "an IPv6 address in a comment": `# It is at fd00::1, or hunter2\n${CLUSTER}`,
  "a comment in another kind": `${CLUSTER}---\n# Log in with hunter2\napiVersion: v1\nkind: Secret\nmetadata: { name: s }\n`,
  "variables with no container": `${CLUSTER}---\n- { name: hunter2, value: hunter2 }\n`,
  "a typed list of another kind": `${CLUSTER}---\napiVersion: a/v1\nkind: VaultList\nitems: [{ metadata: { name: v }, spec: { key: hunter2 } }]\n`,
  "a repeated key": `${LEAKY}spec: {}\n`,
  "an anchor": `x: &x { secretRef: hunter2 }\n${CLUSTER}spec: *x\n`,
  "an overridden merge": `${CLUSTER}spec: { <<: { region: hunter2 }, region: eu }\n`,
  "another kind": `${CLUSTER}---\napiVersion: v1\nkind: Secret\nmetadata: { name: s }\nspec: { value: hunter2 }\ndata: { key: hunter2 }\n`,
  "a condition's message":
    "conditions: [{ type: Ready, status: Unknown, message: 'Get https://hunter2.example:6443: refused' }]",
  "a node with no kind":
    "metadata: { name: w }\nstatus: { nodeInfo: { bootID: hunter2 }, conditions: [{ type: Ready, status: Unknown }] }",
  "a pod": `${CLUSTER}---\n${POD}`,
  "a pod's host": `${CLUSTER}---\n${POD}    ports: [{ containerPort: 80, hostPort: 80, hostIP: hunter2 }]
  volumes: [{ name: b, hostPath: { path: /hunter2 } }]
`,
  "a value level with its container": `${CLUSTER}---\n${POD}    value: hunter2\n`,
  "a volume's ID": `${CLUSTER}---\n${POD}  volumes: [{ name: a, awsElasticBlockStore: { volumeID: hunter2 } }]\n`,
  "a harmless-looking comment": `${CLUSTER}# hunter2\n`,
  "tolerations inside a container": `${CLUSTER}---\n${POD}    tolerations: [{ operator: Exists }]\n`,
  "an unquoted False, and an ignored warning": `${CLUSTER}---\n${POLICY}`,
  "a misspelt field": `${CLUSTER}---\n${POLICY.replace("addOnConditions", "addOnCondition")}  password: hunter2\n`,
  "an applied placement": `${CLUSTER}spec: { taints: [{ key: k, effect: NoExecute }] }\n---
kind: ResourceBinding
metadata:
  name: b
  annotations:
    policy.karmada.io/applied-placement: '{"note":"hunter2","clusterAffinity":{"clusterNames":["a"]},"clusterTolerations":[{"operator":"Exists","effect":"NoExecute","tolerationSeconds":7}]}'
spec: { clusters: [{ name: a }] }`,
};
for (const [form, text] of Object.entries(FORMS)) {
  test(`${form}: the private part goes, and the answers stay`, () => {
    const { work } = redactWork(workOf(text));
    assert.doesNotMatch(work.clusters, /hunter2/);
    const unwarned = (found) =>
      JSON.stringify(found).replace(/,?"(duplicate-key|unrecognized-input|syntax-error)"/, "");
    assert.equal(unwarned(answers(work)), unwarned(answers(workOf(text))));
  });
}

test("the earlier policies are shared only from Compare, where the sender sees them", () => {
  const whole = { ...workOf(CLUSTER), before: POLICY };
  const { work, leftOut } = redactWork(whole);
  assert.deepEqual([work.before, leftOut], [undefined, ["the earlier policies in Compare"]]);
  assert.match(redactWork({ ...whole, tab: "Compare" }).work.before, /conditionType: Ready/);
});

test("text that cannot be read is left out, and both sides are told", () => {
  const { work, leftOut } = redactWork(workOf(`${CLUSTER}---\na: b\n c: hunter2\n`));
  assert.ok(work.clusters.startsWith(redact(CLUSTER)));
  assert.doesNotMatch(work.clusters, /hunter2/);
  assert.equal(check(work.clusters).diagnostics.filter(({ severity }) => severity === "error").length, 1);
  assert.match(leftOut.join(), /cannot be read \(Clusters, line 9/);
});

test("a version 1 link opens whole", async () => {
  const { work } = await fromFragment(read("cases/formats/share-1.txt").trim());
  assert.deepEqual(work, JSON.parse(read("cases/formats/share-1.json")));
});

test("damaged, oversized and newer links each get their message", async () => {
  const pack = (text) => `#v1.${deflateSync(text).toString("base64url")}`;
  const sound = await toFragment(workOf(CLUSTER));
  const misshapen = [
    { clusters: 1 },
    { before: null },
    { switches: {} },
    { outage: [null] },
    { outage: [{ at: "x" }] },
  ];
  const damaged = [
    "#v1",
    "#v1.!",
    sound.slice(0, -9),
    pack("null"),
    ...misshapen.map((part) => pack(JSON.stringify({ ...workOf(""), ...part }))),
  ];
  for (const fragment of damaged) assert.match((await fromFragment(fragment)).problem, /damaged/, fragment);
  for (const fragment of [pack(" ".repeat(11_000_000)), `#v1.${"A".repeat(70_000)}`])
    assert.match((await fromFragment(fragment)).problem, /holds more/);
  assert.match((await fromFragment("#v2.AAAA")).problem, /newer/);
});

test("work that makes too long a link is refused, with advice", async () => {
  const noise = Array.from({ length: 10_000 }, (_, at) => Math.sin(at)).join();
  for (const text of [noise, " ".repeat(11_000_000)])
    await assert.rejects(toFragment(workOf(text)), /Keep only the clusters/);
});

test("a link keeps an excerpt's taints and tolerations, and nothing beside them", () => {
  const text =
    "taints:\n- {key: gpu, effect: NoSchedule}\n---\ntolerations:\n- {key: gpu, operator: Exists}\npassword: hunter2\n";
  const kept = redact(text);
  assert.doesNotMatch(kept, PRIVATE);
  assert.deepEqual(place(kept).placements[0].allowed, ["(unnamed)"]);
});
