// What kubectl and Helm print besides a list of objects.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, Fleet, inspect, place, trim } from "kubetaint";
import { stringify } from "yaml";
import { NOW } from "../support/cases.mjs";

const node = (name, status = "True") => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { conditions: [{ type: "Ready", status }] },
});
const pod = (name) => ({ apiVersion: "v1", kind: "Pod", metadata: { name }, spec: {} });
const list = (...items) => ({ apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } });
const yaml = (value) => stringify(value, { version: "1.1", indentSeq: false });
const json = (value) => `${JSON.stringify(value, null, 4)}\n`;
const indented = (text) => text.replace(/^/gm, "  ");

function assertRead(text, names, codes = []) {
  for (const input of [text, text.replaceAll("\n", "\r\n"), indented(text), `See:\n\`\`\`\n${text}\`\`\`\nThanks\n`]) {
    const { objects, diagnostics } = inspect(input);
    assert.deepEqual([objects.map(({ ref }) => ref.name), diagnostics.map(({ code }) => code)], [names, codes], input);
  }
}

const log = (lines) =>
  `==== START logs for container a of pod b/c ====\n${lines}==== END logs for container a of pod b/c ====\n`;
const NOISE = `---\n${yaml(node("logged"))}...\n\u001b[31mError: x\r{"kind": "Pod"\n0/3 nodes are available: 3 Insufficient cpu.\n\`\`\`\n`;

test("the logs of cluster-info dump are left out, whatever they hold", () => {
  for (const print of [json, (value) => `---\n${yaml(value)}`]) {
    const text = print(list(node("a"))) + log(NOISE) + log("no line feed") + log("") + print(list(pod("p")));
    assertRead(text, ["a", "p"]);
    assert.equal(place(text).messages, undefined);
  }
  assertRead(json(list(node("a"))) + log("x\n").split("==== END")[0], ["a"], ["part-missing"]);
});

test("outputs joined by >> are all read, but manifests still need their ---", () => {
  assertRead(yaml(list(node("a"))) + yaml(list()) + yaml(list(pod("p"))), ["a", "p"]);
  assertRead(yaml(node("a")) + yaml(list(pod("p"))) + yaml(node("b")), ["a", "p", "b"]);
  assert.equal(inspect(yaml(node("a")) + yaml(node("b"))).diagnostics[0].code, "missing-separator");
});

test("of watch events the later state stands, and DELETED removes", () => {
  const events = [
    ["ADDED", node("a")],
    ["ADDED", node("gone")],
    ["ADDED", pod("back")],
    ["BOOKMARK", { kind: "Node", apiVersion: "v1", metadata: { resourceVersion: "7" } }],
    ["MODIFIED", node("a", "False")],
    ["DELETED", node("gone")],
    ["DELETED", pod("back")],
    ["DELETED", pod("never-seen")],
    ["ADDED", pod("back")],
  ].map(([type, object]) => ({ object, type }));
  const texts = [
    events.map(json).join(""),
    events.map((own) => `${JSON.stringify(own)}\n`).join(""),
    events.map(yaml).join("---\n"),
  ];
  for (const text of texts) assertRead(text, ["a", "back"]);
  for (const input of [...texts, events]) {
    assert.deepEqual(evaluate(input, { now: NOW }).targets, evaluate(node("a", "False"), { now: NOW }).targets);
    assert.equal(trim(input).yaml, trim([node("a", "False"), pod("back")]).yaml);
  }
  assertRead(json(list(node("a"), node("b"))) + json({ type: "DELETED", object: node("a") }), ["b"]);
});

test("a watch that failed, or one given to a fleet, gets a message that says so", () => {
  const expired = { type: "ERROR", object: { kind: "Status", apiVersion: "v1", message: "too old resource version" } };
  assertRead(json({ type: "ADDED", object: node("a") }) + json(expired), ["a"], ["server-error"]);
  assert.match(JSON.stringify(new Fleet().apply({ type: "ADDED", object: node("a") })), /watch event/);
});

test("Helm's header, values and notes are left out", () => {
  const header =
    'Release "shop" has been upgraded. Happy Helming!\nNAME: shop\nLAST DEPLOYED: Mon Mar  2 08:00:00 2026\nSTATUS: pending-install\n';
  const values = "USER-SUPPLIED VALUES:\n{}\n\nCOMPUTED VALUES:\ntolerations:\n- operator: Exists\n\n";
  const manifests = `HOOKS:\n---\n# Source: a\n${yaml(pod("hook"))}MANIFEST:\n---\n# Source: b\n${yaml(pod("web"))}\n`;
  const notes = `NOTES:\n1. Run: this\nkubectl taint node a b=c:NoSchedule\nFor example:\n${yaml(pod("example"))}`;
  const release = header + values + manifests + notes;
  assertRead(release, ["hook", "web"]);
  assertRead(release + yaml(list(node("a"))), ["hook", "web", "a"]);
  assertRead(release + json(list(node("a"))), ["hook", "web", "a"]);
  assertRead(header + notes, [], ["part-missing"]);
  assert.match(inspect(header + notes).diagnostics[0].message, /helm template/);
});
