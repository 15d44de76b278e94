# Default flags: the webhook rejects drain-sick. Admitted, gate on, eviction flag off: tainted, nobody evicted.
# All three switches on: basket leaves 120 s after the taint; catalog leaves at once, because it tolerates a different key.
# place: basket blocked plover
# place: basket evicted from plover after 120
# place: catalog blocked plover
# place: catalog evicted from plover after 0
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: plover}
spec: {syncMode: Pull}
status:
  conditions:
  - {type: Ready, status: Unknown, reason: ClusterStatusUnknown, lastTransitionTime: "2026-03-02T08:00:00Z"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: drain-sick}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False", Unknown]}]
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: fleet.example/sick, effect: NoExecute}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: basket, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: basket}]
  placement:
    clusterTolerations:
    - {key: fleet.example/sick, operator: Exists, effect: NoExecute, tolerationSeconds: 120}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: catalog, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: catalog}]
  placement:
    clusterTolerations:
    - {key: cluster.karmada.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 900}
