apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: paging }
spec:
  addOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["False", "Unknown"]
  removeOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["True"]
  taints:
    - { key: example.com/on/call, effect: NoSchedule }
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: outage }
spec:
  addOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["False", "Unknown"]
  removeOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["True"]
  taints:
    - { key: example.com/outage, effect: NoSchedule }
