apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "False"}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: ibis}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  addOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["False", "Unknown"]}
  removeOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["True"]}
  taints:
  - {key: fleet.example/outage, effect: NoExecute}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: cart, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: cart}]
  placement:
    clusterTolerations:
    - {key: fleet.example/outge, operator: Exists, effect: NoExecute, tolerationSeconds: 600}
