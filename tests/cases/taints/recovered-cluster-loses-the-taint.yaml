# change: a -sick=x:NoSchedule by heal
# explain: a heal removes sick:NoSchedule
kind: Cluster
metadata: {name: a}
spec: {taints: [{key: sick, value: x, effect: NoSchedule}]}
status:
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: heal}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: sick, effect: NoSchedule}]
