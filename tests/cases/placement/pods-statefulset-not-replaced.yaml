# A pod on sumac is evicted, stays Terminating, and is not replaced.
# place: vault allowed tupelo
# place: vault blocked sumac
# place: vault evicted from sumac after 300
# note: stuck-terminating
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: vault
spec:
  serviceName: vault
  replicas: 2
  selector:
    matchLabels: {app: vault}
  template:
    metadata:
      labels: {app: vault}
    spec:
      containers: [{name: main, image: registry.example/vault:1}]
---
apiVersion: v1
kind: Node
metadata: {name: sumac}
status:
  conditions: [{type: Ready, status: Unknown}]
---
apiVersion: v1
kind: Node
metadata: {name: tupelo}
status:
  conditions: [{type: Ready, status: "True"}]
