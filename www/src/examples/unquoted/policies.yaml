apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: outage }
spec:
  addOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: [False]
  removeOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["True"]
  taints:
    - { key: example.com/outage, effect: NoSchedule }
