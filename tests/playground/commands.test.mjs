import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { evaluate } from "kubetaint";
import { CLUSTERS, cluster, policy, serve } from "../server/api.mjs";
import { folderWith } from "../support/command.mjs";
import { needs } from "../support/programs.mjs";
import { importSource } from "./source.mjs";

const { toCommands } = await importSource("copy/commands.ts");

/** The arguments that each command gives a stand-in for kubectl. */
function run(t, targets) {
  const script = `kubectl() { printf '%s\\0' "$@"; echo; }\n${toCommands(targets).text}`;
  const output = execFileSync("sh", ["-c", script], {
    cwd: folderWith(t, { file: "" }),
    encoding: "utf8",
    timeout: 60_000,
  });
  return output
    .split("\0\n")
    .slice(0, -1)
    .map((line) => line.split("\0"));
}
const change = (action, key, value) => ({ action, taint: { key, value, effect: "NoSchedule" } });
const node = (name, ...changes) => ({ kind: "Node", name, taints: [], changes });

test("a node gets one command, which adds, removes and overwrites", () => {
  const changes = [change("remove", "a", "1"), change("add", "a", "2"), change("remove", "b", "x"), change("add", "c")];
  assert.equal(
    toCommands([node("quiet"), node("n", ...changes)]).text,
    "kubectl taint node n a=2:NoSchedule c:NoSchedule b:NoSchedule- --overwrite\n",
  );
});

test("awkward names and values reach kubectl as they are", (t) => {
  const awkward = [
    "a b",
    "it's",
    "'; echo x; '",
    '"',
    "$(echo x)",
    "`echo x`",
    "$HOME",
    "*",
    "~",
    "a\\",
    "#a",
    "a;b|c&d>e",
    "{a,b}",
    "!!",
    "é😀",
    "=ls",
  ];
  for (const word of awkward) {
    const taints = [{ key: word, value: word, effect: "NoSchedule" }];
    const added = change("add", word, word);
    assert.deepEqual(run(t, [node(word, added), { kind: "Cluster", name: word, taints, changes: [added] }]), [
      ["taint", "node", word, `${word}=${word}:NoSchedule`, "--overwrite"],
      ["patch", "clusters.cluster.karmada.io", word, "--type=merge", "-p", JSON.stringify({ spec: { taints } })],
    ]);
  }
});

test("a name is never taken for a flag", (t) => {
  assert.deepEqual(run(t, [node("--all", change("add", "a"))]), [
    ["taint", "--overwrite", "--", "node", "--all", "a:NoSchedule"],
  ]);
});

test("a target with no name, or with control characters, is counted and gets no command", () => {
  const targets = ["(unnamed)", "(unnamed 2)", "a\nb", "a\x03b", "a\x1b[201~"].map((name) =>
    node(name, change("add", "a")),
  );
  assert.deepEqual(toCommands(targets), { text: "", skipped: 5 });
});

test("real kubectl gives a served cluster the resulting taints", needs("kubectl"), async (t) => {
  const { url } = await serve(t, [cluster("m", "False")]);
  const { targets } = evaluate([cluster("m", "False"), policy("outage")]);
  const home = folderWith(t, { config: "" });
  const env = { PATH: process.env.PATH, HOME: home, KUBECONFIG: join(home, "config") };
  const script = `kubectl() { command kubectl --server ${url} "$@"; }\n${toCommands(targets).text}`;
  assert.match(execFileSync("sh", ["-c", script], { env, encoding: "utf8", timeout: 120_000 }), /m patched\n/);
  const { spec } = await (await fetch(`${url}${CLUSTERS}/m`)).json();
  assert.deepEqual(spec.taints.map(({ key }) => key).sort(), ["cluster.karmada.io/not-ready", "example.com/outage"]);
});
