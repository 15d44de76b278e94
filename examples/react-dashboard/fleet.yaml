apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: oslo, labels: { env: prod } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: tokyo, labels: { env: prod } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "False" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: lab, labels: { env: test } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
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
