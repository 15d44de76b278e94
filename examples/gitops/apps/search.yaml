# Runs in every production cluster.
apiVersion: apps/v1
kind: Deployment
metadata: { name: search, namespace: shop }
spec:
  replicas: 2
  selector:
    matchLabels: { app: search }
  template:
    metadata:
      labels: { app: search }
    spec:
      containers:
        - name: search
          image: registry.example/search:1
          resources:
            requests: { cpu: 500m, memory: 1Gi }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: search, namespace: shop }
spec:
  resourceSelectors:
    - { apiVersion: apps/v1, kind: Deployment, name: search }
  placement:
    clusterAffinity:
      labelSelector:
        matchLabels: { env: prod }
