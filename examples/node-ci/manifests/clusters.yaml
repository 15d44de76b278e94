apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: oslo, labels: { env: prod } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: tokyo, labels: { env: prod } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: lab, labels: { env: test } }
spec: { syncMode: Push }
status:
  conditions:
    - { type: Ready, status: "True" }
