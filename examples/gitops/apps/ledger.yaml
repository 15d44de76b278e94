# Must stay in Europe. It runs in dublin, and oslo is its spare.
apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger, namespace: shop }
spec:
  replicas: 2
  selector:
    matchLabels: { app: ledger }
  template:
    metadata:
      labels: { app: ledger }
    spec:
      containers:
        - name: ledger
          image: registry.example/ledger:1
          resources:
            requests: { cpu: 500m, memory: 1Gi }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: ledger, namespace: shop }
spec:
  resourceSelectors:
    - { apiVersion: apps/v1, kind: Deployment, name: ledger }
  placement:
    clusterAffinities:
      - { affinityName: primary, clusterNames: [dublin] }
      - { affinityName: spare, clusterNames: [oslo] }
