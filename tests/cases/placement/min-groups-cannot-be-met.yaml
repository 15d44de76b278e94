# cart needs 3 clusters, and the taint on stork leaves 2, so it is placed nowhere.
# place: cart blocked heron,ibis
# place: cart blocked stork
# explain: cart heron must spread over 3 clusters (minGroups), and can have only 2
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: ibis}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: stork}
spec:
  syncMode: Push
  taints: [{key: fleet.example/freeze, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: cart, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: cart}]
  placement:
    spreadConstraints:
    - {spreadByField: cluster, minGroups: 3, maxGroups: 3}
