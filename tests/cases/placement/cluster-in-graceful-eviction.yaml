# heron is healthy and untainted, but cannot be chosen while it is in spec.gracefulEvictionTasks.
# place: cart-deployment allowed ibis
# place: cart-deployment blocked heron
# explain: cart-deployment heron it is still being evicted from there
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
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: cart-deployment
  namespace: shop
  annotations:
    policy.karmada.io/applied-placement: '{}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, name: cart, namespace: shop}
  replicas: 2
  placement: {}
  clusters: [{name: ibis, replicas: 2}]
  gracefulEvictionTasks:
  - {fromCluster: heron, replicas: 2, purgeMode: Gracefully, producer: TaintManager, reason: TaintUntolerated, creationTimestamp: "2026-03-02T07:58:00Z"}
