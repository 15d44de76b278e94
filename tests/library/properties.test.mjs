// Seeded property tests of reading.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import yaml from "js-yaml";
import { applyFixes, evaluate } from "kubetaint";
import { cases, NOW } from "../support/cases.mjs";
import { random, randomFleet } from "../support/random.mjs";

const run = (input) => evaluate(input, { now: NOW });
const dump = (value, { pick }) =>
  yaml.dump(value, {
    skipInvalid: true,
    indent: pick([2, 4]),
    noArrayIndent: pick([true, false]),
    flowLevel: pick([-1, -1, 0, 3]),
    lineWidth: pick([30, 80]),
    quotingType: pick(["'", '"']),
    sortKeys: pick([true, false]),
  });

/** A result without what only text has. */
function meaning({ targets, diagnostics }) {
  const facts = diagnostics.map(({ severity, code, message, path, object }) =>
    JSON.stringify([severity, code, message, path, object]),
  );
  return { targets, diagnostics: facts.sort() };
}

test("YAML, JSON and objects give one result", () => {
  let changes = 0;
  for (let seed = 0; seed < 300; seed++) {
    const choose = random(seed);
    const items = randomFleet(choose);
    const list = { apiVersion: "v1", items, kind: "List" };
    const expected = meaning(run(items));
    changes += expected.targets.flatMap((target) => target.changes).length;
    const documents = items.map((item) => dump(item, choose)).join("---\n");
    for (const input of [
      list,
      dump(list, choose),
      documents,
      documents.replaceAll("\n", "\r\n"),
      documents.replace(/^(?=.)/gm, "    "),
      Buffer.from(`\ufeff${documents}`, "utf16le"),
      JSON.stringify(list, null, choose.pick([0, 4, "\t"])),
      items.map((item) => JSON.stringify(item)).join(choose.pick(["", "\n"])),
    ]) {
      assert.deepEqual(meaning(run(input)), expected, `seed ${seed}:\n${input}`);
    }
  }
  assert.ok(changes > 300);
});

const SLIPS = [
  [/(['"])(True|False|true|10)\1/g, "$2"],
  [/(['"])(True|False)\1/g, "“$2”"],
  [/NoSchedule|NotIn|Unknown|Ready|ClusterTaintPolicy/g, (word) => word.toLowerCase()],
  [/taints|statusValues|addOnConditions|effect|conditions|labels/g, (word) => word.slice(0, -1)],
  [/conditionType/g, "type"],
  [/^ {2}/gm, "\t"],
  [/ /g, "\u00a0"],
  [/---\n/g, ""],
  [/(?<=(?:taints|Conditions|Values):\n *)- /g, "  "],
  [/zone\b/g, "zones"],
];

test("each offered fix removes its diagnostic", () => {
  const fixed = new Set();
  const count = (text, code) => run(text).diagnostics.filter((d) => d.code === code).length;
  const texts = cases("diagnostics").map(({ text }) => text);
  for (let seed = 0; seed < 600; seed++) {
    const choose = random(seed);
    const text = randomFleet(choose)
      .map((item) => yaml.dump(item, { skipInvalid: true, noRefs: true }))
      .join("---\n");
    const [pattern, slip] = choose.pick(SLIPS);
    const places = [...text.matchAll(pattern)];
    const chosen = places.length > 0 ? choose.pick(places).index : -1;
    const slipped = (found, ...rest) => (typeof slip === "string" ? slip.replace("$2", rest[1]) : slip(found));
    texts.push(text.replace(pattern, (found, ...rest) => (rest.at(-2) === chosen ? slipped(found, ...rest) : found)));
  }
  for (const text of texts) {
    for (const { code, line, column, fix } of run(text).diagnostics.filter((d) => d.fix)) {
      const mended = applyFixes(text, [fix]);
      const again = run(mended).diagnostics.filter((d) => d.code === code && d.line === line && d.column === column);
      assert.deepEqual(again, [], `${code} at ${line}:${column} of\n${text}`);
      assert.ok(count(mended, "syntax-error") <= count(text, "syntax-error"), mended);
      fixed.add(code);
    }
  }
  assert.deepEqual([...fixed].sort(), [
    "curly-quotes",
    "invalid-selector",
    "missing-separator",
    "near-miss-name",
    "no-break-space",
    "syntax-error",
    "tab-indent",
    "unknown-field",
    "unquoted-string",
    "voids-update",
    "wrong-case",
    "wrong-type",
  ]);
});

test("damaged input never throws, and every range lies in the text", () => {
  const names = [
    "karmada/get-policies.yaml",
    "kubernetes/describe-node.txt",
    "kubernetes/get-node-managed-fields.json",
  ];
  const texts = names.map((name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8"));
  const splinters = [
    "",
    "\n",
    "\t",
    ": ",
    "- ",
    "'",
    '"',
    "[",
    "{",
    "}",
    "&a ",
    "*a",
    "<<: ",
    "|",
    "😀",
    "\ud800",
    "\0",
    "---\n",
  ];
  for (let seed = 0; seed < 3000; seed++) {
    const { below, pick } = random(seed);
    let text = pick(texts);
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const at = below(text.length);
      text = text.slice(0, at) + pick(splinters) + text.slice(at + pick([0, 1, 9, 200]));
    }
    const lines = text.split("\n");
    for (const { line, column, endLine, endColumn } of run(text).diagnostics.filter((d) => d.line)) {
      assert.ok(column >= 1 && (line < endLine || (line === endLine && column <= endColumn)), `seed ${seed}`);
      assert.ok(endColumn <= lines[endLine - 1].length + 1, `seed ${seed}`);
    }
  }
});
