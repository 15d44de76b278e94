// The questions that are asked of an estate, each with a check of its answer against the estate's own facts.

import assert from "node:assert/strict";
import { check, diff, explainWorkload, Fleet, place, whatIf, whatIfEach } from "kubetaint";
import { production } from "../tests/support/production.mjs";
import { SHAPES } from "../tests/support/shapes.mjs";
import { karmada, kubernetes } from "./estates.mjs";

/** @typedef {import("./estates.mjs").Fields} Fields */
/** @typedef {{ text: string, items: Fields[] }} Estate */
/** @typedef {{ run: () => any, verify: (answer: any) => void, against?: [name: string, run: () => any] }} Work */

const OPTIONS = { now: "2026-03-02T08:00:00Z", karmada: { failover: true } };

/**
 * Decoding gives a flat string, as reading a file does.
 * @param {Fields[]} items
 */
const listText = (items) => Buffer.from(JSON.stringify({ apiVersion: "v1", items, kind: "List" })).toString();

/** @type {(platform: string, size: number) => Estate} */
export function estateOf(platform, size) {
  const make = { production, karmada, kubernetes, ...SHAPES }[platform];
  const made = /** @type {{ items: Fields[] } | Iterable<Fields>} */ (make?.(size));
  const items = "items" in made ? made.items : [...made];
  return { text: listText(items), items };
}

/** @type {(estate: Estate, ...kinds: string[]) => Fields[]} */
const ofKinds = ({ items }, ...kinds) => items.filter(({ kind }) => kinds.includes(kind));

/** @param {import("kubetaint").Diagnostic[]} diagnostics */
const assertSound = (diagnostics) =>
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === "error"),
    [],
  );

/** @type {(estate: Estate, selector: string, lost: number) => Work} */
const outage = (estate, selector, lost) => ({
  run: () => whatIf(estate.text, [{ type: "down", targets: { selector } }], OPTIONS),
  verify(/** @type {import("kubetaint").WhatIf} */ { apps, diagnostics }) {
    assertSound(diagnostics);
    assert.equal(apps.length, ofKinds(estate, "Deployment", "DaemonSet").length);
    assert.equal(apps.filter(({ outcome }) => outcome === "down").length, lost);
  },
});

/** @param {Estate} estate */
function fleetOf({ text }) {
  const fleet = new Fleet(OPTIONS);
  assertSound(fleet.apply(text));
  return fleet;
}

/**
 * The first node's taint evicts in place of only repelling.
 * @param {Estate} estate
 */
function retainted(estate) {
  const [first, ...rest] = estate.items;
  const node = { ...first, spec: { taints: [{ ...first?.spec.taints[0], effect: "NoExecute" }] } };
  const evicted = ofKinds(estate, "Pod").filter(({ spec }) => spec.nodeName === "node-0" && !spec.affinity);
  /** @param {import("kubetaint").Diff} found */
  const verify = ({ targets, evictions, diagnostics }) => {
    assertSound(diagnostics);
    assert.deepEqual([targets.map(({ name }) => name), evictions.length], [["node-0"], evicted.length]);
  };
  return { node, items: [node, ...rest], verify };
}

/** @type {(estate: Estate) => (fleet: Fleet) => void} */
const holdsAll = (estate) => (fleet) => {
  assert.equal(fleet.resourceVersion, String(estate.items.length));
  assert.equal(fleet.targets().length, ofKinds(estate, "Node").length);
};

/** @type {(estate: Estate) => Work} */
const eachTarget = (estate) => ({
  run: () => whatIfEach(estate.text, "target", OPTIONS),
  verify({ outages, diagnostics }) {
    assertSound(diagnostics);
    assert.equal(outages.length, ofKinds(estate, "Node", "Cluster").length);
  },
});

/** @type {(estate: Estate) => Work} */
const checking = ({ text }) => ({
  run: () => check(text, OPTIONS),
  verify: ({ diagnostics }) => assertSound(diagnostics),
});

/** @param {Estate} estate */
const countApps = (estate) =>
  ofKinds(estate, "Deployment", "DaemonSet", "StatefulSet", "ReplicaSet").filter(
    ({ metadata }) => !metadata.ownerReferences,
  ).length;

/** @type {(estate: Estate, incident: import("kubetaint").Incident, remedies?: boolean) => Work} */
const rehearsal = (estate, incident, remedies = false) => ({
  run: () => whatIf(estate.text, [incident], { ...OPTIONS, remedies }),
  verify(/** @type {import("kubetaint").WhatIf} */ { apps, struck, drain = [], diagnostics }) {
    assertSound(diagnostics);
    assert.deepEqual([apps.length, struck.length + drain.length > 0], [countApps(estate), true]);
    assert.equal(
      apps.some((app) => app.remedies?.length),
      remedies,
    );
  },
});

/** @type {(name: string) => import("kubetaint").Incident} */
const zone = (name) => ({ type: "down", targets: { selector: `zone=${name}` } });

/** @type {(estate: Estate) => Work} */
function explaining(estate) {
  const { kind, metadata } = ofKinds(estate, "Pod", "Deployment").at(-1) ?? {};
  const workload = { kind, name: metadata.name, namespace: metadata.namespace };
  return {
    run: () => explainWorkload(estate.text, workload, OPTIONS),
    verify: (found) => assert.deepEqual(found.workload, workload),
  };
}

/**
 * The manifest of the last app is applied with one more replica.
 * @type {(estate: Estate) => Work}
 */
function scaling({ text, items }) {
  const place = items.findLastIndex(({ metadata, spec }) => spec?.replicas && !metadata.ownerReferences);
  const { metadata, spec, ...app } = items[place] ?? {};
  const after = listText(
    items.with(place, {
      ...app,
      metadata: { ...metadata, uid: undefined },
      spec: { ...spec, replicas: spec.replicas + 1 },
    }),
  );
  // One more replica changes nothing for an app whose pods queue already.
  const isShort = items.some(
    ({ metadata: own, status }) => status?.phase === "Pending" && own.labels?.app === metadata.name,
  );
  return {
    run: () => diff(text, after, OPTIONS),
    verify(/** @type {import("kubetaint").Diff} */ { apps, compared, diagnostics }) {
      assertSound(diagnostics);
      assert.ok(compared.outages > 0 && (isShort || apps.some((own) => own.app.name === metadata.name)));
    },
    against: ["two parses", () => [JSON.parse(text), JSON.parse(after)]],
  };
}

/** @type {(estate: Estate) => Work} */
const briefPlacement = (estate) => ({
  run: () => place(estate.text, { ...OPTIONS, brief: true }),
  verify(/** @type {import("kubetaint").Placements} */ { placements, omitted = 0, diagnostics }) {
    assertSound(diagnostics);
    const kinds = ["Pod", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "PropagationPolicy"];
    assert.equal(placements.flatMap(({ workloads }) => workloads).length + omitted, ofKinds(estate, ...kinds).length);
  },
});

/** What is asked of each shape. */
export const SHAPE_WORK = {
  "A zone down": (/** @type {Estate} */ estate) => rehearsal(estate, zone("z-1")),
  "`check`": checking,
  "`explainWorkload`": explaining,
  "Brief `place`": briefPlacement,
  "`whatIfEach`": eachTarget,
  "`diff`": scaling,
};

/** @type {Record<string, Record<string, (estate: Estate) => Work>>} */
export const WORK = {
  production: {
    "A zone down": (estate) => rehearsal(estate, zone("zone-0")),
    "`check`": checking,
    "Explaining one pod": explaining,
    "Brief `place`": briefPlacement,
    "Each node down": eachTarget,
    "Upgrading one pool": (estate) =>
      rehearsal(estate, { type: "drain", targets: { selector: "pool=pool-1" }, replace: "before" }),
    "`diff`, one app changed": scaling,
    "A zone down, with remedies": (estate) => ({
      ...rehearsal(estate, zone("zone-0"), true),
      against: ["without", rehearsal(estate, zone("zone-0")).run],
    }),
    "A `Fleet`'s second question"(estate) {
      const [fleet, apps] = [fleetOf(estate), countApps(estate)];
      return {
        run: () => fleet.whatIf([{ type: "down", targets: { names: ["node-1"] } }]),
        verify: (found) => assert.deepEqual([found.apps.length, found.struck.length], [apps, 1]),
        against: ["loading it", () => fleetOf(estate)],
      };
    },
  },
  kubernetes: {
    "`whatIf`"(estate) {
      const zoneOf = (/** @type {Fields} */ { spec }) => spec.template.spec.nodeSelector["topology.kubernetes.io/zone"];
      const tied = ofKinds(estate, "Deployment").filter((app) => zoneOf(app) === "zone-0");
      return outage(estate, "zone=zone-0", tied.length);
    },
    "`check`": checking,
    "`place`": (estate) => ({
      run: () => place(estate.text, OPTIONS),
      verify(/** @type {import("kubetaint").Placements} */ { placements, evictions }) {
        const placed = placements.filter(({ allowed }) => allowed.length > 0).flatMap(({ workloads }) => workloads);
        assert.deepEqual([placed.length, evictions], [estate.items.length - ofKinds(estate, "Node").length, []]);
      },
    }),
    "`diff`"(estate) {
      const { items, verify } = retainted(estate);
      const after = listText(items);
      return { run: () => diff(estate.text, after, OPTIONS), verify };
    },
    "`Fleet.apply`": (estate) => ({ run: () => fleetOf(estate), verify: holdsAll(estate) }),
    "`Fleet.restore`"(estate) {
      const fleet = fleetOf(estate);
      const snapshot = fleet.snapshot();
      fleet.dispose();
      return { run: () => Fleet.restore(snapshot), verify: holdsAll(estate) };
    },
    "`Fleet.preview`"(estate) {
      const [fleet, { node, verify }] = [fleetOf(estate), retainted(estate)];
      return { run: () => fleet.preview(node), verify };
    },
    "`whatIfEach`": eachTarget,
  },
  karmada: {
    "`whatIf`"(estate) {
      const isLost = (/** @type {Fields} */ { clusterNames }) =>
        clusterNames.every((/** @type {string} */ name) => name.endsWith("0"));
      const placements = ofKinds(estate, "PropagationPolicy").map(({ spec }) => spec.placement);
      const lost = placements.filter((own) => (own.clusterAffinities ?? [own.clusterAffinity]).every(isLost));
      return outage(estate, "region=region-0", lost.length);
    },
    "`whatIfEach`": eachTarget,
  },
};
