# The cluster does not report the condition that the policy needs.
# finds: condition-not-reported outage
kind: Cluster
metadata: {name: tokyo}
status: {conditions: [{type: Ready, status: "False"}]}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: outage}
spec:
  addOnConditions: [{conditionType: Dns, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: Dns, operator: In, statusValues: ["True"]}]
  taints: [{key: outage, effect: NoExecute}]
