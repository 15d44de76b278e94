// One slip of the hand or the mouse gives one diagnostic on its own line, and a fix that restores the clean answer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { applyFixes, evaluate, formatTaint } from "kubetaint";

const POLICY = `apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  addOnConditions:
  - conditionType: Ready
    operator: In
    statusValues: ["False"]
  taints:
  - key: outage
    effect: NoSchedule
`;
const STATUS = 'status:\n  conditions:\n  - type: Ready\n    status: "False"\n';
const CLUSTER = `apiVersion: cluster.karmada.io/v1alpha1\nkind: Cluster\nmetadata:\n  name: a\n${STATUS}`;
const TAINTED = [["outage:NoSchedule", "cluster.karmada.io/not-ready:NoSchedule"]];

const prefixed = (prefix, text) => text.replace(/^(?=.)/gm, prefix);
const targeting = (name) => POLICY.replace("spec:\n", `spec:\n  targetClusters:\n    clusterNames:\n    - ${name}\n`);
const faults = ({ diagnostics }) => diagnostics.filter((d) => d.severity !== "info" && d.code !== "no-targets");
const taints = ({ targets }) => targets.map((target) => target.taints.map(formatTaint));
const withRest = (text) => evaluate([text, text.includes("TaintPolicy") ? CLUSTER : POLICY]);

for (const [name, text] of Object.entries({
  "Windows prompts": `C:\\Users\\me>kubectl get cluster a\n${CLUSTER}\nC:\\Users\\me>`,
  "prompts with no host": `bash-5.1$ k get cluster a\n${CLUSTER}(venv) ~/fleet $ `,
  "an export before the command": `export KUBECONFIG=karmada\n> kubectl get cluster a\n${CLUSTER}(END)`,
  "kubectl's receipt": `kubectl apply -f - <<EOF\n${POLICY}EOF\nclustertaintpolicy.policy.karmada.io/outage created\n`,
  "the end of a List": `${prefixed("  ", STATUS)}kind: List\nmetadata:\n  resourceVersion: ""\n`,
  "the end of a List, from the first letter": `${prefixed("  ", STATUS).trimStart()}kind: List\n`,
  "conditions as jq prints them": '{"type": "Other", "status": "True"}\n{"type": "Ready", "status": "False"}\n',
  "a comment right after a separator": `kind: Secret\n---#next\n${CLUSTER}`,
  "a described status": "Status:\n  Conditions:\n    Status:  False\n    Type:    Ready\n",
  "described conditions": "  Conditions:\n    Status:  False\n    Type:    Ready\n",
})) {
  test(`reads ${name}`, () => {
    const result = withRest(text);
    assert.deepEqual([taints(result), faults(result)], [TAINTED, []]);
  });
}

test("a condition type that comes again starts the next status", () => {
  const result = withRest('{"type": "Ready", "status": "False"}\n{"type": "Ready", "status": "True"}\n');
  assert.deepEqual(taints(result), [...TAINTED, []]);
});

test("reads the described conditions of a node", () => {
  const result = evaluate("Conditions:\n  Type          Status  LastHeartbeatTime\n  DiskPressure  True    Fri\n");
  assert.deepEqual(taints(result), [["node.kubernetes.io/disk-pressure:NoSchedule"]]);
});

for (const [name, text, code, line] of [
  ["bash's here-document", `$ kubectl apply -f - <<EOF\n${prefixed("> ", `${POLICY}EOF\n`)}`, "syntax-error", 2],
  ["zsh's here-document", `% cat <<EOF\n${prefixed("heredoc> ", `${POLICY}EOF\n`)}`, "syntax-error", 2],
  ["a quotation", prefixed("> ", CLUSTER), "syntax-error", 1],
  ["a first line with no indentation", prefixed("    ", CLUSTER).trimStart(), "syntax-error", 1],
  ["a first item with no indentation", '- type: Ready\n    status: "False"\n', "syntax-error", 1],
  ["no space after a colon", CLUSTER.replace("type: ", "type:"), "syntax-error", 7],
  ["no space after a dash", POLICY.replace("  - key", "  -key"), "syntax-error", 11],
  ["an invisible character in a key", CLUSTER.replace("conditions", "\u200bconditions"), "no-break-space", 6],
  ["an invisible character in a value", POLICY.replace("Ready", "Ready\u200b"), "no-break-space", 7],
  ["no-break spaces for indentation", POLICY.replaceAll("  ", "\u00a0 "), "no-break-space", 4],
  ["a misspelt condition in a policy", POLICY.replace("Ready", "Redy"), "invalid-value", 7],
  ["a misspelt condition in a status", CLUSTER.replace("Ready", "Raedy"), "invalid-value", 7],
]) {
  test(`mends ${name}`, () => {
    const found = faults(withRest(text));
    assert.deepEqual(
      found.map((d) => [d.code, d.line]),
      [[code, line]],
    );
    const mended = withRest(applyFixes(text, [found[0].fix]));
    assert.deepEqual([taints(mended), faults(mended)], [TAINTED, []]);
  });
}

for (const [name, text, code, line] of [
  ["an ellipsis at the margin", CLUSTER.replace("status:\n", "...\nstatus:\n"), "part-missing", 5],
  ["an indented ellipsis", CLUSTER.replace("  conditions", "  ...\n  conditions"), "part-missing", 6],
  ["a status inside the metadata", CLUSTER.replace(STATUS, prefixed("  ", STATUS)), "misplaced-field", 5],
  ["a region outside the spec", `${CLUSTER}region: eu\n`, "misplaced-field", 9],
  ["a cordon outside the spec", "kind: Node\nunschedulable: true\n", "misplaced-field", 2],
  ["NotReady as a condition", POLICY.replace("Ready", "NotReady"), "invalid-value", 7],
  ["a no-break space inside an operator", POLICY.replace(": In", ": Not\u00a0In"), "invalid-value", 8],
  ["two names in one item", targeting("a, b"), "invalid-selector", 8],
  ["a wildcard for a name", targeting("member*"), "invalid-selector", 8],
  ["a shortened kind", POLICY.replace("ClusterTaint", "Taint"), "invalid-value", 2],
  ["a plural kind", "apiVersion: v1\nkind: Nodes\n", "invalid-value", 2],
  ["the policy's group on a cluster", CLUSTER.replace("cluster.", "policy."), "invalid-value", 1],
]) {
  test(`reports ${name}`, () => {
    assert.deepEqual(
      faults(withRest(text)).map((d) => [d.code, d.line]),
      [[code, line]],
    );
  });
}
