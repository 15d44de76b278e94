# code: voids-update
# code: update-voided
# explain: a good fires, but the whole update is void: the Cluster API refuses a/b/c:NoSchedule of policy bad
kind: Cluster
metadata: {name: a}
status:
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: good, creationTimestamp: "2026-01-01T00:00:00Z"}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: sick, effect: NoSchedule}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: bad, creationTimestamp: "2026-01-02T00:00:00Z"}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: a/b/c, effect: NoSchedule}]
