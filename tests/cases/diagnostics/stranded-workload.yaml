# run: place
kind: Node
metadata: { name: a, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "False" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  nodeName: a
