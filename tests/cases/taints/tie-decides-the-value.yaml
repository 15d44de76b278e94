# change: a +sick=one:NoSchedule by one
# code: undefined-order
kind: Cluster
metadata: {name: a}
status:
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: one, creationTimestamp: "2026-01-01T00:00:00Z"}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: sick, effect: NoSchedule, value: one}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: two, creationTimestamp: "2026-01-01T00:00:00Z"}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: sick, effect: NoSchedule, value: two}]
