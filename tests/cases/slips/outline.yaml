apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
  labels:
    team: a
    tier: b
spec:
  targetClusters:
    labelSelector:
      matchLabels:
        env: prod
    clusterNames:
    - heron
    - ibis
  addOnConditions:
  - conditionType: Ready
    operator: In
    statusValues: ["False", "Unknown"]
  removeOnConditions:
  - conditionType: Ready
    operator: In
    statusValues:
    - "True"
  taints:
  - key: fleet.example/outage
    effect: NoExecute
  - key: fleet.example/outage
    effect: NoSchedule
