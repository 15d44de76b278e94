# target: Cluster (unnamed) +cluster.karmada.io/not-ready:NoSchedule
# finding: info excerpt
# finding: warning unnamed-cluster
conditions: [{type: Ready, status: "False"}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: p}
spec:
  targetClusters:
    labelSelector:
      matchExpressions: [{key: env, operator: NotIn, values: [prod]}]
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  taints: [{key: down, effect: NoSchedule}]
