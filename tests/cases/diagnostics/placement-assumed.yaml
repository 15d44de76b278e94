# run: place
kind: Cluster
metadata: { name: a, labels: {} }
spec: { taints: [{ key: k, effect: NoExecute }] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: web
spec:
  placement: {}
  clusters: [{ name: a }]
