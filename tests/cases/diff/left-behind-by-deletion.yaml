# Taints outlive their policy.
# diff: tokyo is left with outage:NoExecute
# differs: no-longer-added outage:NoExecute
# differs: no-longer-removed outage:NoExecute
kind: Cluster
metadata: {name: tokyo}
status: {conditions: [{type: Ready, status: "False"}]}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: outage}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: outage, effect: NoExecute}]
# after
kind: Cluster
metadata: {name: tokyo}
status: {conditions: [{type: Ready, status: "False"}]}
