# Each pod lands on fir, is evicted, and its replacement lands there again.
# place: courier allowed fir
# place: courier evicted from fir after 20
# note: eviction-loop
apiVersion: v1
kind: Node
metadata: {name: fir}
spec:
  taints: [{key: pool.example/repair, effect: NoExecute}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: courier}
spec:
  replicas: 3
  selector:
    matchLabels: {app: courier}
  template:
    metadata:
      labels: {app: courier}
    spec:
      containers: [{name: main, image: registry.example/courier:1}]
      tolerations:
      - {key: pool.example/repair, operator: Exists, effect: NoExecute, tolerationSeconds: 20}
