/** A seeded source of choices. */
export function random(seed) {
  let state = seed * 2654435761 + 1;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (list) => list[below(list.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index));
  const maybe = (value) => (below(2) ? value : undefined);
  return { below, pick, some, maybe };
}

/** A few clusters, nodes and policies that bear on one another, some of them faulty. */
export function randomFleet({ below, pick, some, maybe }) {
  const word = () => pick(["a", "b", "yes", "1e3", "017", "東京", "it's: #1", "two\nlines", ""]);
  const label = () => pick(["a", "b", "true", "10"]);
  const status = () => pick(["True", "False", "Unknown"]);
  const type = () => pick(["Ready", "DNS", "DiskPressure"]);
  const taint = (index) => ({ key: `k${index}`, value: maybe(label()), effect: pick(["NoSchedule", "NoExecute"]) });
  const match = () => ({ conditionType: type(), operator: pick(["In", "NotIn", "in"]), statusValues: some(2, status) });
  const shared = [{ type: "Ready", status: status(), message: `${word()} `.repeat(below(40)) }];
  const machine = (kind, apiVersion) => (index) => ({
    apiVersion,
    kind,
    metadata: { name: `m${index}`, labels: maybe({ env: label(), tier: word() }), annotations: { note: word() } },
    spec: maybe({ taints: some(2, taint), region: maybe(label()), zones: some(2, label) }),
    status: { conditions: below(3) ? [{ type: type(), status: status() }] : shared },
  });
  const policy = (index) => ({
    apiVersion: "policy.karmada.io/v1alpha1",
    kind: "ClusterTaintPolicy",
    metadata: { name: `p${index}`, creationTimestamp: maybe(`2026-01-0${1 + below(3)}T00:00:00Z`) },
    spec: {
      targetClusters: maybe({
        exclude: maybe(["m0"]),
        labelSelector: maybe({ matchLabels: { env: pick([label(), word()]) } }),
        fieldSelector: maybe({
          matchExpressions: [{ key: pick(["zone", "region"]), operator: "NotIn", values: [label()] }],
        }),
      }),
      addOnConditions: some(2, match),
      removeOnConditions: maybe(some(1, match)),
      taints: some(3, taint),
    },
  });
  return [
    ...some(4, machine("Cluster", "cluster.karmada.io/v1alpha1")),
    ...some(2, machine("Node", "v1")),
    ...some(4, policy),
  ];
}
