# run: place
kind: Node
metadata: { name: n1 }
spec: { taints: [{ key: repair, effect: NoExecute }] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  template:
    spec:
      tolerations: [{ key: repair, operator: Exists, effect: NoExecute, tolerationSeconds: 20 }]
