# target: Cluster (unnamed)
# target: Cluster b
# finding: info excerpt
# finding: warning part-missing
  status:
    conditions:
    - status: "True"
      type: Ready
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: b
  status:
    conditions:
    - status: "True"
      type: Ready
kind: List
metadata:
  resourceVersion: ""
