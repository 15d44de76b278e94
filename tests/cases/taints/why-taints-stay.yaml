# explain: a dns does not fire: condition DNS is not reported; wanted NotIn [True], and even that needs the condition to be reported
# explain: a dns:NoSchedule stays: policy dns does not remove it: condition DNS is not reported; wanted In [True]
# explain: a sick:NoSchedule stays: policy prod does not target this cluster: label env is dev; wanted In [prod]
# explain: a manual:NoSchedule stays: nothing here manages it: it was set by hand, by another controller, or by a policy since changed or deleted
kind: Cluster
metadata: {name: a, labels: {env: dev}}
spec: {taints: [{key: dns, effect: NoSchedule}, {key: sick, effect: NoSchedule}, {key: manual, effect: NoSchedule}]}
status:
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: dns}
spec:
  addOnConditions: [{conditionType: DNS, operator: NotIn, statusValues: ["True"]}]
  removeOnConditions: [{conditionType: DNS, operator: In, statusValues: ["True"]}]
  taints: [{key: dns, effect: NoSchedule}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: prod}
spec:
  targetClusters: {labelSelector: {matchLabels: {env: prod}}}
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: sick, effect: NoSchedule}]
