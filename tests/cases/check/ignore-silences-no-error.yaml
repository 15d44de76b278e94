# The API server refuses the policy, whatever the annotation says.
# finds: unknown-field a
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: a, annotations: {kubetaint/ignore: "unknown-field"}}
spec:
  taint: []
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: outage, effect: NoExecute}]
