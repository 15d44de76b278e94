# Beside Karmada clusters, a Deployment goes where its policy sends it, and needs no Node.
# place: cart,cart allowed heron
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cart, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: cart}}
  template:
    metadata: {labels: {app: cart}}
    spec:
      containers:
      - name: cart
        image: registry.example/cart:1
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: cart, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: cart}]
  placement:
    clusterAffinity: {clusterNames: [heron]}
