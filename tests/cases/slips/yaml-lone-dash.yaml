apiVersion: v1
kind: Node
metadata: {name: oak}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata: {name: loader, namespace: shop}
spec:
  containers:
  - name: main
    image: registry.example/loader:1
    args: [apply, -f, -]
