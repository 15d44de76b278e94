apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: oslo, labels: { env: prod } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "False" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: tokyo, labels: { env: prod } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "True" }
---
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
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: { name: web, namespace: shop }
spec:
  clusters: [{ name: oslo }]
  placement:
    clusterAffinity: { clusterNames: [oslo, tokyo] }
    clusterTolerations:
      - { key: example.com/outage, operator: Exists, effect: NoExecute, tolerationSeconds: 120 }
