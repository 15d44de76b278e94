# target: Cluster a
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: a
  annotations:
    note: |
      one
      ...
status:
  conditions:
  - status: "True"
    type: Ready
...
---
