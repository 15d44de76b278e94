# run: place
kind: Cluster
metadata: { name: a, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "False" }] }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: web }
spec:
  placement: {}
