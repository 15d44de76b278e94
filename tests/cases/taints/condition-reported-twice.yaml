# change: a +in:NoSchedule by in
# code: duplicate-condition
kind: Cluster
metadata: {name: a}
status:
  conditions:
  - {type: Ready, status: "True"}
  - {type: DNS, status: "False"}
  - {type: DNS, status: "True"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: in}
spec:
  addOnConditions: [{conditionType: DNS, operator: In, statusValues: ["False"]}]
  taints: [{key: in, effect: NoSchedule}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: not-in}
spec:
  addOnConditions: [{conditionType: DNS, operator: NotIn, statusValues: ["True"]}]
  taints: [{key: not-in, effect: NoSchedule}]
