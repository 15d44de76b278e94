// Every operation answers the same on what `trim` writes as on its input.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { check, diff, evaluate, explainWorkload, inspect, place, trim, whatIf, whatIfEach } from "kubetaint";
import { karmada, kubernetes } from "../../bench/estates.mjs";
import { NOW } from "../support/cases.mjs";
import { root } from "../support/command.mjs";
import { production } from "../support/production.mjs";
import { random, randomFleet } from "../support/random.mjs";

/** These are about how a text is written, which `trim` reports itself. */
const OF_TEXT = new Set([
  ...["excerpt", "part-missing", "taint-command", "taints-not-evaluated", "kinds-passed-over", "no-targets"],
  ...["duplicate-object", "duplicate-key", "missing-separator"],
]);

const RECORDED = "the recorded incident";

/** Diagnostics lose their places and fixes. Those of reading count only where the object is still there to have them. */
function comparable({ diagnostics, ...result }, unread) {
  const counts = ({ code, message }) => !OF_TEXT.has(code) && !unread.has(`${code} ${message}`);
  const findings = diagnostics.filter(counts).map(({ severity, code, message }) => `${severity} ${code} ${message}`);
  // An error is not compared unless its file is as it was, and a trimmed file never is.
  const isOfError = ({ summary }) => summary.includes("has an error");
  if (result.uncompared)
    Object.assign(result, { verdict: 0, uncompared: result.uncompared.filter((own) => !isOfError(own)) });
  // A remedy that halves requests writes the containers whole, with the fields that are left out.
  const plain = JSON.stringify(result, (key, value) =>
    key === "containers" ? value.map((own) => own.resources) : value,
  );
  // The cases about privacy have an address in each message that is quoted.
  const censored = (text) => text.replace(/[\w:/]*hush[\w.:/]*/g, "omitted");
  return { ...JSON.parse(censored(plain)), findings: [...new Set(findings.map(censored))].sort() };
}

function questions(input, incidents, { pick, below }) {
  const { objects } = inspect(input);
  const targets = objects.filter(({ role }) => role === "target");
  const workloads = objects.filter(({ role }) => role === "workload");
  const asked = { evaluate, check, place };
  asked["whatIfEach target"] = (it, options) => whatIfEach(it, "target", options);
  asked["whatIfEach zone"] = (it, options) => whatIfEach(it, "zone", options);
  if (incidents) asked[RECORDED] = (it, options) => whatIf(it, incidents, options);
  if (workloads.length > 0) {
    const { ref } = pick(workloads);
    asked.explainWorkload = (it, options) => explainWorkload(it, ref, options);
  }
  for (const type of targets.length > 0 ? ["down", "drain"] : []) {
    const [incident, remedies] = [{ type, targets: { names: [pick(targets).ref.name] } }, below(2) === 0];
    asked[`whatIf ${type}`] = (it, options) => whatIf(it, [incident], { ...options, remedies });
  }
  return asked;
}

/** `oneIn` is how few of the questions are asked, as there are many vectors. */
function assertSame(name, input, choices, { incidents, options: given, other, oneIn = 1 }) {
  const options = { now: NOW, ...(choices.below(2) ? { karmada: { failover: true } } : {}), ...given };
  const { yaml, diagnostics } = trim(input, options);
  const lines = (all) => all.map(({ code, message }) => `${code} ${message}`);
  const again = trim(yaml, options);
  const unread = new Set(lines(diagnostics).filter((line) => !lines(again.diagnostics).includes(line)));
  const same = (what, ask) => {
    if (what !== RECORDED && choices.below(oneIn) > 0) return;
    assert.deepEqual(comparable(ask(yaml), unread), comparable(ask(input), unread), `${name}: ${what}`);
  };
  for (const [what, ask] of Object.entries(questions(input, incidents, choices))) same(what, (it) => ask(it, options));
  if (other) {
    same("diff from it", (it) => diff(it, other, options));
    same("diff to it", (it) => diff(other, it, options));
  }
  // Nothing shows that an address and the number that stands for it are the same.
  if (!yaml.includes('hostIP: "omitted://')) same("diff with itself", (it) => diff(input, it, options));
  assert.equal(again.yaml, yaml, `${name}: trimmed twice`);
}

/** Each is compared with the one before it, too. */
function assertAll(seed, inputs) {
  assert.ok(inputs.length > 0);
  const choices = random(seed);
  for (const [place, { name, input, ...more }] of inputs.entries())
    assertSame(name, input, choices, { ...more, other: inputs[place - 1]?.input });
}

const filesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\.(ts|gz)$/.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort()
    .map((name) => ({ name, input: readFileSync(name) }));

test("on the recorded vectors", () => {
  const vectors = filesIn("tests/vectors").flatMap(({ input }) => input.toString().trim().split("\n").map(JSON.parse));
  const inputs = vectors.flatMap(
    ({ id, input: { objects, sources, text, node, incidents, now = NOW, admissionPlugins } }) => {
      const input = objects ?? sources ?? text ?? node;
      return input
        ? [{ name: id, input, incidents, oneIn: 4, options: { now, kubernetes: { admissionPlugins } } }]
        : [];
    },
  );
  assertAll(1, inputs);
});

for (const folder of ["tests/samples", "tests/cases", "www/src/examples", "examples/upgrade", "examples/platforms"])
  test(`on the files in ${folder}`, () => assertAll(2, filesIn(folder)));

test("on excerpts and events beside whole objects", () => {
  const pieces = ["excerpts", "partial", "pending"].flatMap((folder) => filesIn(`tests/cases/${folder}`));
  const wholes = ["kubernetes/get-nodes.yaml", "kubernetes/get-workloads.yaml", "karmada/get-policies.yaml"];
  const beside = (whole) => readFileSync(join(root, "tests/samples", whole));
  assertAll(
    3,
    wholes.flatMap((whole) =>
      pieces.map(({ name, input }) => ({ name: `${name} and ${whole}`, input: [input, beside(whole)] })),
    ),
  );
});

test("on generated clusters and fleets", () => {
  const seeds = (count, make) =>
    Array.from({ length: count }, (_, seed) => ({ name: `seed ${seed}`, input: make(seed) }));
  assertAll(
    4,
    seeds(2, (seed) => [...production(12, seed)]),
  );
  assertAll(
    5,
    seeds(2, (seed) => JSON.stringify(kubernetes(5, seed))),
  );
  assertAll(
    6,
    seeds(2, (seed) => karmada(6, seed)),
  );
  assertAll(
    7,
    seeds(100, (seed) => randomFleet(random(seed))),
  );
});
