apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  targetClusters:
    labelSelector:
      matchLabels: { env: prod }
  addOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["False", "Unknown"]
  removeOnConditions:
    - conditionType: Ready
      operator: In
      statusValues: ["True"]
  taints:
    - key: example.com/outage
      effect: NoExecute
---
# Runs on virginia, and bears an outage for five minutes.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: checkout
  namespace: shop
  annotations:
    # Karmada evicts by this copy of the placement.
    policy.karmada.io/applied-placement: >-
      {"clusterTolerations": [{"key": "example.com/outage",
      "operator": "Exists", "effect": "NoExecute",
      "tolerationSeconds": 300}]}
spec:
  resource: { apiVersion: apps/v1, kind: Deployment, name: checkout, namespace: shop }
  clusters: [{ name: virginia }]
  placement:
    clusterTolerations:
      - key: example.com/outage
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
---
# Pending, since the only node is short of disk.
apiVersion: v1
kind: Pod
metadata: { name: report, namespace: shop }
spec:
  containers: [{ name: main, image: report }]
