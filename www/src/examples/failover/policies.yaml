# Only dublin will do. Try adding oslo.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: ledger, namespace: shop }
spec:
  resourceSelectors:
    - { apiVersion: apps/v1, kind: Deployment, name: ledger }
  placement:
    clusterAffinity: { clusterNames: [dublin] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger, namespace: shop }
spec:
  replicas: 2
  template:
    spec:
      containers: [{ name: main, image: app }]
---
# It waits two minutes for dublin, and then moves to its spare.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: web, namespace: shop }
spec:
  resourceSelectors:
    - { apiVersion: apps/v1, kind: Deployment, name: web }
  placement:
    clusterAffinities:
      - { affinityName: primary, clusterNames: [dublin] }
      - { affinityName: spare, clusterNames: [tokyo] }
    clusterTolerations:
      - { key: example.com/outage, operator: Exists, effect: NoExecute, tolerationSeconds: 120 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  replicas: 4
  template:
    spec:
      containers: [{ name: main, image: app }]
---
# It is not in dublin at all.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: search, namespace: shop }
spec:
  resourceSelectors:
    - { apiVersion: apps/v1, kind: Deployment, name: search }
  placement:
    clusterAffinity: { clusterNames: [oslo, tokyo] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search, namespace: shop }
spec:
  replicas: 3
  template:
    spec:
      containers: [{ name: main, image: app }]
---
# Without this, Karmada evicts nothing from a cluster that fails.
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: outage }
spec:
  addOnConditions:
    - { conditionType: Ready, operator: In, statusValues: ["False", "Unknown"] }
  removeOnConditions:
    - { conditionType: Ready, operator: In, statusValues: ["True"] }
  taints:
    - { key: example.com/outage, effect: NoExecute }
