apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: work.karmada.io/v1alpha1
kind: ResourceBinding
metadata: {name: cart-deployment, namespace: shop}
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, name: cart, namespace: shop, replicas: 2}
  clusters: [{name: heron, replicas: 2}]
