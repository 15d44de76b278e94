apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  targetClusters:
    fieldSelector:
      matchExpressions:
      - {key: zones, operator: NotIn, values: [a]}
  addOnConditions:
  - conditionType: Ready
    operator: In
    statusValues: ["False"]
  taints:
  - key: example.com/outage
    effect: NoSchedule
