// No output holds a line from the input that GitHub's runner would obey.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { folderWith, kubetaint } from "../support/command.mjs";

const NAMES = ["::error::a", " \u00a0\u3000::error::b", "c ###[error]c", "d\\##[error]d", "e\n::error::e\r:::error::e"];
const ZONE = "topology.kubernetes.io/zone";

const node = (name) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { [ZONE]: name } },
  spec: { taints: [{ key: "held", effect: "NoSchedule" }] },
  status: { conditions: [{ type: "Ready", status: "True" }] },
});
const pod = (name) => ({ apiVersion: "v1", kind: "Pod", metadata: { name }, spec: { nodeName: name, [name]: 1 } });
const faulty = (name) => ({ ...node("faulty"), spec: { taints: [{ key: name, effect: "NoSchedule" }] } });
const list = (items) => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 1);
const scenario = (name) => ({ apiVersion: "kubetaint/v1", kind: "Scenario", name, [name]: 1 });

const FILES = {
  "::error::file.json": list([...NAMES.map(node), ...NAMES.map(pod), ...NAMES.map(faulty)]),
  "before.json": list(NAMES.slice(1).map(node)),
  "##[error]scenarios.yaml": NAMES.map((name) => JSON.stringify(scenario(name))).join("\n---\n"),
};
const [INPUT, BEFORE, SCENARIOS] = Object.keys(FILES);

const CALLS = [
  [["eval", INPUT], []],
  [["place", INPUT], []],
  [["explain", `node/${NAMES[2]}`, INPUT], []],
  [
    ["check", INPUT],
    ["markdown", "sarif", "github"],
  ],
  [["diff", BEFORE, INPUT], ["markdown"]],
  [["what-if", "--each", "zone", "--all", INPUT], ["markdown"]],
  [["test", SCENARIOS], ["junit"]],
  [["eval", "##[error]absent"], []],
];

const OWN = /^::(error|warning|notice) title=kubetaint /;
const isObeyed = (line) => /^\s*::|##\[/.test(line.replace(OWN, ""));

for (const [args, formats] of CALLS) {
  test(`${args.join(" ")} gives the runner no command in any format`, (t) => {
    const cwd = folderWith(t, FILES);
    for (const format of ["text", "json", "yaml", ...formats]) {
      const { stdout, stderr } = kubetaint([...args, "-o", format], { cwd });
      assert.match(stdout + stderr, /\[error\]/, format);
      assert.deepEqual(`${stdout}\n${stderr}`.split(/[\r\n]/).filter(isObeyed), [], format);
    }
  });
}

test("JSON and YAML still hold the names as they were written", (t) => {
  const cwd = folderWith(t, FILES);
  for (const [format, read] of Object.entries({ json: JSON.parse, yaml: parse })) {
    const { targets } = read(kubetaint(["eval", INPUT, "-o", format], { cwd }).stdout);
    assert.deepEqual(targets.map(({ name }) => name).sort(), NAMES.toSorted());
  }
});
