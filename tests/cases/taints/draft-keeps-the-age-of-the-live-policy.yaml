# code: duplicate-object
kind: Cluster
metadata: {name: a}
status:
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: live, creationTimestamp: "2026-01-01T00:00:00Z"}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  taints: [{key: sick, effect: NoSchedule}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: removes, creationTimestamp: "2026-01-02T00:00:00Z"}
spec:
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: sick, effect: NoSchedule}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: live}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: sick, effect: NoSchedule}]
