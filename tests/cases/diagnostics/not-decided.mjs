// Twelve labels with eleven values between them: two must be equal, so some policy always removes the taint. A search
// cannot show that without trying nearly every way to give out the values.

export const operation = "check";

const LABELS = Array.from({ length: 12 }, (_, index) => `label-${index}`);
const VALUES = LABELS.slice(1).map((_, index) => `value-${index}`);
const when = (status) => [{ conditionType: "Ready", operator: "In", statusValues: [status] }];
const policy = (name, labelSelector, conditions) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterTaintPolicy",
  metadata: { name },
  spec: { targetClusters: { labelSelector }, ...conditions, taints: [{ key: "outage", effect: "NoSchedule" }] },
});

export default [
  policy("add", { matchExpressions: LABELS.map((key) => ({ key, operator: "In", values: VALUES })) }, { addOnConditions: when("False") }),
  ...LABELS.flatMap((first, index) =>
    LABELS.slice(index + 1).flatMap((second) =>
      VALUES.map((value) =>
        policy(`${first}-${second}-${value}`, { matchLabels: { [first]: value, [second]: value } }, { removeOnConditions: when("True") }),
      ),
    ),
  ),
];
