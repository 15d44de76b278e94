# run: place
kind: Node
metadata: { name: n1 }
status: { conditions: [{ type: Ready, status: "Unknown" }] }
---
kind: Node
metadata: { name: n2 }
status: { conditions: [{ type: Ready, status: "Unknown" }] }
---
kind: Node
metadata: { name: n3 }
status: { conditions: [{ type: Ready, status: "Unknown" }] }
---
kind: Node
metadata: { name: n4 }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: web }
spec: { nodeName: n1 }
