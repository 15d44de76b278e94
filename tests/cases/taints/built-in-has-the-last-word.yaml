# explain: a lift removes cluster.karmada.io/not-ready:NoSchedule (a later rule adds it)
kind: Cluster
metadata: {name: a}
spec: {taints: [{key: cluster.karmada.io/not-ready, effect: NoSchedule}]}
status:
  conditions:
  - {type: Ready, status: "False"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: lift}
spec:
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  taints: [{key: cluster.karmada.io/not-ready, effect: NoSchedule}]
