# Moves workloads off a production cluster that is down or out of reach.
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: outage }
spec:
  targetClusters:
    labelSelector:
      matchLabels: { env: prod }
  addOnConditions:
    - { conditionType: Ready, operator: In, statusValues: ["False", "Unknown"] }
  removeOnConditions:
    - { conditionType: Ready, operator: In, statusValues: ["True"] }
  taints:
    - { key: example.com/outage, effect: NoExecute }
