apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: storage }
spec:
  addOnConditions:
    - conditionType: StorageReady
      operator: In
      statusValues: ["False"]
  removeOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["True"]
  taints:
    - { key: example.com/storage, effect: NoSchedule }
