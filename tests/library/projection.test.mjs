// Past the 64th object of a list, only the fields in src/read/projection.rs are sent. That must not show.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, place } from "kubetaint";
import { random, randomFleet } from "../support/random.mjs";

const SENT_WHOLE = 64;
const OPTIONS = { now: "2026-02-01T00:00:00Z" };
const DATE = new Date("2026-01-02T03:04:05Z");

/** Fields that are read, their slips, and fields that are not. */
const KEYS = `apiVersion kind items jsonData metadata name namespace labels spec taints provider region zones zone
  unschedulable status conditions type key value effect timeAdded Kind Metadata metdata Name lables label Spec taint
  Taints tains regoin Zones unscheduleable Status staus condition Conditions Type typ ｔaints annotations uid message
  reason lastTransitionTime creationTimestamp deletionTimestamp generateName syncMode nodeInfo addOnConditions
  targetClusters tolerations conditionType statusValues`.split(/\s+/);

class Model {
  constructor(fields) {
    Object.assign(this, fields);
  }
}
Model.prototype.taints = "inherited, so not read";

const machine = (kind, name) => ({
  apiVersion: kind === "Node" ? "v1" : "cluster.karmada.io/v1alpha1",
  kind,
  metadata: { name, namespace: "unused", labels: { env: "a" }, creationTimestamp: DATE },
  spec: { region: "a", zones: ["b"], taints: [{ key: "k0", effect: "NoExecute", timeAdded: DATE }] },
  status: { conditions: [{ type: "Ready", status: "False", lastTransitionTime: DATE, message: "down" }] },
});

const lead = (kind) => Array.from({ length: SENT_WHOLE }, (_, index) => machine(kind, `lead-${index}`));

/** Every map in `value`, with itself. */
function mapsOf(value) {
  if (typeof value !== "object" || value === null || value instanceof Date) return [];
  return [...(Array.isArray(value) ? [] : [value]), ...Object.values(value).flatMap(mapsOf)];
}

/** Misspells, misplaces, drops, adds or retypes one field. */
function spoil(object, { pick }) {
  const map = pick(mapsOf(object));
  const key = pick(Object.keys(map)) ?? "kind";
  const value = map[key];
  const odd = () =>
    pick([null, true, 7, "text", DATE, [], {}, ["a"], [{ type: "DNS", status: "True" }], { type: "b" }]);
  pick([
    () => delete Object.assign(map, { [pick(KEYS)]: value })[key],
    () => delete Object.assign(map, { [key.slice(0, -1)]: value })[key],
    () => delete map[key] && Object.assign(pick(mapsOf(object)), { [key]: value }),
    () => delete map[key],
    () => Object.assign(map, { [pick(KEYS)]: odd() }),
    () => Object.assign(map, { [key]: odd() }),
    () => Object.assign(map, { [key]: [value] }),
  ])();
}

/** The same JSON, from class instances and `toJSON`. */
function dress(value, choices) {
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map((item) => dress(item, choices));
  const fields = Object.fromEntries(Object.entries(value).map(([key, field]) => [key, dress(field, choices)]));
  const forms = [
    new Model(fields),
    Object.assign(Object.create(null), fields),
    Object.create({ toJSON: () => fields }),
  ];
  return forms[choices.below(16)] ?? fields;
}

/** Only text has positions, and so fixes. */
const unplaced = (result) => ({
  ...result,
  diagnostics: result.diagnostics
    .map(({ line, column, endLine, endColumn, fix, ...rest }) => JSON.stringify(rest))
    .sort(),
});

function randomList(choices) {
  const kind = choices.pick(["Cluster", "Node"]);
  const isTyped = choices.below(3) === 0;
  const tail = Array.from({ length: 8 }, (_, index) =>
    machine(isTyped ? kind : choices.pick(["Cluster", "Node"]), `tail-${index}`),
  );
  if (isTyped) for (const item of tail) item.kind = item.apiVersion = undefined;
  for (const item of tail) choices.some(3, () => spoil(item, choices));
  const items = [...lead(kind), ...dress(tail, choices), ...(isTyped ? [] : randomFleet(choices))];
  if (isTyped) return { apiVersion: items[0].apiVersion, kind: `${kind}List`, items };
  return choices.below(2) ? { apiVersion: "v1", kind: "List", items } : [items];
}

test("a long list of objects gives the result and diagnostics of its JSON", () => {
  const codes = new Set();
  for (let seed = 0; seed < 400; seed++) {
    const list = randomList(random(seed));
    const text = JSON.stringify(Array.isArray(list) ? list[0] : list);
    const operation = seed % 8 ? evaluate : place;
    const expected = operation(text, OPTIONS);
    assert.deepEqual({ seed, ...unplaced(operation(list, OPTIONS)) }, { seed, ...unplaced(expected) });
    for (const { code } of expected.diagnostics) codes.add(code);
  }
  assert.ok(codes.size >= 6, `only ${[...codes]} were drawn`);
});

test("a plain object's own toJSON is called past the 64th object", () => {
  const { spec, ...rest } = machine("Cluster", "late");
  const items = [...lead("Cluster"), { ...rest, spec: { toJSON: () => spec } }];
  assert.deepEqual(evaluate(items, OPTIONS), evaluate(JSON.stringify(items), OPTIONS));
});

// Here the JSON also draws warnings about the map's keys, which the projection has left out.
test("a map of unread fields in place of the conditions is refused past the 64th object", () => {
  const items = [...lead("Cluster"), { ...machine("Cluster", "late"), status: { conditions: { a: "b" } } }];
  const { targets, diagnostics } = evaluate(items, OPTIONS);
  assert.equal(targets.length, SENT_WHOLE);
  assert.equal(diagnostics[0].message, "expected a list in conditions, found a map");
});

/** What JSON cannot hold, as the descriptor of a field. */
const FAULTS = {
  "a cycle": (object) => ({ value: { a: object, taints: object, conditions: object, labels: object, type: object } }),
  "a throwing getter": () => ({
    get() {
      throw new Error("gone");
    },
  }),
  "an invalid Date": () => ({ value: new Date(Number.NaN) }),
  "a Map": () => ({ value: new Map([["a", "b"]]) }),
  "a lone surrogate": () => ({ value: "\ud800" }),
  NaN: () => ({ value: Number.NaN }),
};

function faulty(path, fault) {
  const object = machine("Cluster", "faulty");
  const steps = path.split(".");
  const holder = steps.slice(0, -1).reduce((value, step) => value[step], object);
  Object.defineProperty(holder, steps.at(-1), { enumerable: true, ...fault(object) });
  return object;
}

const READ = `kind metadata metadata.name metadata.labels metadata.labels.env spec spec.zones spec.taints.0.key status
  status.conditions status.conditions.0.status`.split(/\s+/);

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`${name} in a field that is read costs its object, wherever that is in the list`, () => {
    for (const path of READ) {
      const others = [...lead("Cluster"), machine("Node", "last")];
      const at = (index) => evaluate({ kind: "List", items: others.toSpliced(index, 0, faulty(path, fault)) }, OPTIONS);
      const [early, late] = [at(0), at(SENT_WHOLE)];
      assert.deepEqual({ path, ...unplaced(late) }, { path, ...unplaced(early) });
      assert.equal(late.targets.length, others.length, path);
      assert.equal(late.diagnostics.filter(({ severity }) => severity === "error").length, 1, path);
    }
  });

  test(`${name} in a field that no rule reads is not looked at past the 64th object`, () => {
    const found = (items) => evaluate([...items, faulty("metadata.annotations", fault)]).targets.at(-1).name;
    assert.equal(found(lead("Cluster")), "faulty");
    assert.equal(found(lead("Cluster").slice(1)), "lead-63");
  });
}

test("a getter that calls the library changes nothing of the call that it is in", () => {
  const late = machine("Cluster", "late");
  const other = [{ kind: "ConfigMap", data: { a: "b" } }, ...lead("Node"), machine("Node", "other")];
  const calling = { ...late, metadata: { toJSON: () => evaluate(other, OPTIONS) && late.metadata } };
  const [first, last] = [lead("Cluster"), machine("Cluster", "last")];
  assert.deepEqual(evaluate([...first, calling, last], OPTIONS), evaluate([...first, late, last], OPTIONS));
});

test("a kind that the engine is not told leaves the object whole, for it to guess from", () => {
  const kindless = lead("Node")
    .concat(machine("Node", "late"))
    .map(({ metadata }) => ({ metadata, spec: { podCIDR: "10.0.0.0/24" }, status: { nodeInfo: {}, conditions: [] } }));
  const inheriting = kindless.map((fields) => Object.assign(Object.create({ kind: "Node" }), fields));
  for (const input of [inheriting, { kind: "NodePool", items: kindless }]) {
    assert.equal(evaluate(input, OPTIONS).targets.at(-1).kind, "Node");
  }
});
