# run: place
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
scheduling: { nodeSelector: { pool: sandbox } }
---
apiVersion: v1
kind: Pod
metadata: { name: web }
spec: { runtimeClassName: sandbox, nodeSelector: { pool: web } }
