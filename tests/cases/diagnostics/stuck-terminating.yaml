# run: place
kind: Node
metadata: { name: n1 }
status: { conditions: [{ type: Ready, status: "Unknown" }] }
---
kind: Node
metadata: { name: n2 }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec: { template: { spec: {} } }
