# Runs in oslo. If that fails for two minutes, it moves to tokyo.
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  replicas: 4
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: web
          image: registry.example/web:1
          resources:
            requests: { cpu: 500m, memory: 1Gi }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: web, namespace: shop }
spec:
  resourceSelectors:
    - { apiVersion: apps/v1, kind: Deployment, name: web }
  placement:
    clusterAffinities:
      - { affinityName: primary, clusterNames: [oslo] }
      - { affinityName: spare, clusterNames: [tokyo] }
    clusterTolerations:
      - { key: example.com/outage, operator: Exists, effect: NoExecute, tolerationSeconds: 120 }
