# nodeName sends every replacement to the dead node.
# place: courier allowed fir
# place: courier blocked gum
# place: courier evicted from fir after 300
# note: eviction-loop
apiVersion: v1
kind: Node
metadata: {name: fir}
status:
  conditions: [{type: Ready, status: Unknown}]
---
apiVersion: v1
kind: Node
metadata: {name: gum}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: courier}
spec:
  selector:
    matchLabels: {app: courier}
  template:
    metadata:
      labels: {app: courier}
    spec:
      nodeName: fir
      containers: [{name: main, image: registry.example/courier:1}]
