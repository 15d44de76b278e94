# A policy that no longer targets a cluster never takes its taint off.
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
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: outage}
spec:
  targetClusters: {exclude: [tokyo]}
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: outage, effect: NoExecute}]
