// `check` and `diff` against brute force over all states.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, diff, evaluate } from "kubetaint";
import { random } from "../support/random.mjs";
import {
  action,
  allClusters,
  builtIn,
  fromWitness,
  IDENTITIES,
  identify,
  matches,
  NOT_READY,
  randomPolicy,
  run,
  STATES,
  selects,
  smaller,
  UNREACHABLE,
} from "../support/states.mjs";

const SEEDS = Array.from({ length: 600 }, (_, seed) => seed);
const policiesOf = (choices) =>
  Array.from({ length: 1 + choices.below(4) }, (_, index) => randomPolicy(choices, index));
const lists = (policy, taint) => policy.spec.taints.some((listed) => identify(listed) === taint);
const isSatisfiable = (conditions) => STATES.some((state) => matches(conditions, state));

/** For each rule about a taint, whether a cluster shows it. */
const SHOWS = {
  "taint-never-removed": (all, policy, taint, cluster) =>
    ![NOT_READY, UNREACHABLE].includes(taint) &&
    action(policy, cluster) === "add" &&
    run(all, cluster).has(taint) &&
    !all.some(
      (other) => lists(other, taint) && selects(other, cluster) && isSatisfiable(other.spec.removeOnConditions),
    ),
  "taints-healthy-cluster": (all, policy, taint, cluster) =>
    taint.endsWith("NoExecute") &&
    cluster.Ready === "True" &&
    action(policy, cluster) === "add" &&
    run(all, cluster).has(taint),
  "fights-built-in": (_, policy, taint, cluster) =>
    [action(policy, cluster), builtIn(taint, cluster)].sort().join() === "add,remove",
};
const cancels = ({ spec }, state) => matches(spec.addOnConditions, state) && matches(spec.removeOnConditions, state);
const conflicts = (adder, remover, cluster) =>
  action(adder, cluster) === "add" && action(remover, cluster) === "remove";

function bruteForce(policies) {
  const [clusters, found] = [allClusters(policies), []];
  const healthy = clusters.filter(({ Ready, DNS }) => Ready === "True" && DNS === "True");
  for (const [number, policy] of policies.entries()) {
    const { spec } = policy;
    const note = (code, detail) => found.push(`${code} p${number} ${detail}`);
    for (const list of ["addOnConditions", "removeOnConditions"]) {
      if (spec[list].length > 0 && !isSatisfiable(spec[list])) note("cannot-match", `spec.${list}`);
    }
    if (!IDENTITIES.some((identity) => selects(policy, identity))) note("selects-nothing", "spec.targetClusters");
    if (STATES.some((state) => cancels(policy, state))) note("add-cancelled-by-remove", "spec.removeOnConditions");
    for (const [code, shows] of Object.entries(SHOWS)) {
      for (const [place, taint] of spec.taints.map(identify).entries()) {
        const among = code === "taints-healthy-cluster" ? healthy : clusters;
        if (among.some((cluster) => shows(policies, policy, taint, cluster))) note(code, `spec.taints[${place}]`);
      }
    }
    for (const [other, rival] of policies.entries()) {
      if (!clusters.some((cluster) => conflicts(policy, rival, cluster))) continue;
      for (const _ of spec.taints.filter((taint) => lists(rival, identify(taint)))) {
        note("policy-conflict", `p${other}, and p${Math.max(number, other)} wins`);
      }
    }
  }
  return found;
}

const PROVED = [
  "cannot-match",
  "selects-nothing",
  "add-cancelled-by-remove",
  "policy-conflict",
  "not-decided",
  ...Object.keys(SHOWS),
];
const rivalOf = (message) => /while (p\d) removes it; (p\d) wins/.exec(message)?.slice(1);

test("each rule is reported exactly when some state shows it, with a smallest witness", () => {
  const counts = {};
  for (const seed of SEEDS) {
    const policies = policiesOf(random(seed));
    const proved = check(policies).diagnostics.filter(({ code }) => PROVED.includes(code));
    const brief = ({ code, object, path, message }) =>
      `${code} ${object.name} ${rivalOf(message)?.join(", and ").concat(" wins") ?? path}`;
    assert.deepEqual(proved.map(brief).sort(), bruteForce(policies).sort(), `seed ${seed}`);
    for (const { code, object, path, message, witness } of proved) {
      counts[code] = (counts[code] ?? 0) + 1;
      if (code === "cannot-match" || code === "selects-nothing") continue;
      const policy = policies[object.name[1]];
      const targetsAny = IDENTITIES.some((identity) => selects(policy, identity));
      const shows = (cluster) => {
        if (code === "add-cancelled-by-remove")
          return cancels(policy, cluster) && (selects(policy, cluster) || !targetsAny);
        if (code === "policy-conflict") return conflicts(policy, policies[rivalOf(message)[0][1]], cluster);
        return SHOWS[code](policies, policy, identify(policy.spec.taints[/\d/.exec(path)]), cluster);
      };
      assert.ok(shows(fromWitness(witness)), `seed ${seed}: the witness of ${code} does not show it`);
      assert.ok(!smaller(fromWitness(witness)).some(shows), `seed ${seed}: the witness of ${code} is not smallest`);
      assert.deepEqual(
        evaluate(witness).diagnostics.filter(({ severity }) => severity === "error"),
        [],
      );
    }
  }
  for (const code of PROVED.filter((code) => code !== "not-decided"))
    assert.ok(counts[code] > 20, `${counts[code]} of ${code}`);
});

test("condition-not-reported names exactly the conditions that a targeted cluster lacks", () => {
  let count = 0;
  for (const seed of SEEDS.slice(0, 200)) {
    const choices = random(seed);
    const [policies, { name, env, region, zones }, state] = [
      policiesOf(choices),
      choices.pick(IDENTITIES),
      choices.pick(STATES),
    ];
    const conditions = Object.entries(state).flatMap(([type, status]) => (status ? [{ type, status }] : []));
    const cluster = {
      kind: "Cluster",
      metadata: { name, labels: { env } },
      spec: { region, zones },
      status: { conditions },
    };
    const expected = policies
      .filter((policy) => selects(policy, { name, env, region, zones }))
      .flatMap(({ metadata, spec }) =>
        [...spec.addOnConditions, ...spec.removeOnConditions].flatMap(({ conditionType }) =>
          state[conditionType] ? [] : `${metadata.name} ${conditionType}`,
        ),
      );
    const found = check([cluster, policies]).diagnostics.filter(({ code }) => code === "condition-not-reported");
    assert.deepEqual(
      found.map(({ object, message }) => `${object.name} ${/`(\w+)`/.exec(message)[1]}`).sort(),
      [...new Set(expected)].sort(),
      `seed ${seed}`,
    );
    count += found.length;
  }
  assert.ok(count > 20);
});

/** A change that may or may not matter. */
function edited(policies, choices) {
  const after = structuredClone(policies);
  const [policy, fresh] = [choices.pick(after), randomPolicy(choices, 8)];
  const field = choices.pick(Object.keys(fresh.spec));
  choices.pick([
    () => Object.assign(policy.spec, { [field]: fresh.spec[field] }),
    () => after.push({ ...policy, metadata: fresh.metadata }),
    () => after.push({ ...after.shift(), metadata: fresh.metadata }),
    () => after.push(fresh),
    () => after.pop(),
    () => Object.assign(policy.spec.taints[0], { value: "w" }),
  ])();
  return after;
}

function kindOfDifference(was, is, carried) {
  if (was === is) return undefined;
  if (was !== undefined && is !== undefined) return "value-changed";
  return (is === undefined ? ["no-longer-added", "now-removed"] : ["now-added", "no-longer-removed"])[Number(carried)];
}

test("diff finds each kind of difference that some state shows, and else says equivalent", () => {
  const counts = { equivalent: 0, different: 0 };
  for (const seed of SEEDS) {
    const choices = random(seed);
    const before = policiesOf(choices);
    const after = edited(before, choices);
    const taints = ["k:NoExecute", "j:NoSchedule", NOT_READY, UNREACHABLE];
    const listed = taints.filter((taint) => [...before, ...after].some((policy) => lists(policy, taint)));
    const subsets = listed.reduce((all, taint) => all.flatMap((subset) => [subset, [...subset, taint]]), [[]]);
    const expected = new Set();
    for (const cluster of allClusters([...before, ...after])) {
      for (const carried of subsets) {
        const [was, is] = [before, after].map((policies) =>
          run(policies, cluster, new Map(carried.map((taint) => [taint, "own"]))),
        );
        for (const taint of taints) {
          const kind = kindOfDifference(was.get(taint), is.get(taint), carried.includes(taint));
          if (kind) expected.add(`${kind} ${taint}`);
        }
      }
    }
    const { type, differences } = diff(before, after).allClusters;
    assert.equal(type, expected.size > 0 ? "different" : "equivalent", `seed ${seed}`);
    assert.deepEqual(
      differences.map(({ type, taint }) => `${type} ${identify(taint)}`).sort(),
      [...expected].sort(),
      `seed ${seed}`,
    );
    for (const { witness } of differences) {
      const [was, is] = [before, after].map(
        (policies) => evaluate([witness, policies], { now: "2026-02-01T00:00:00Z" }).targets[0].taints,
      );
      assert.notDeepEqual(was, is, `seed ${seed}`);
    }
    counts[type]++;
  }
  assert.ok(counts.equivalent > 100 && counts.different > 100, JSON.stringify(counts));
});
