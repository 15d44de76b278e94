apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: example.com/DriverReady, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-2
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: example.com/DriverReady, status: "False" }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: gpu-driver }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/driver, effect: NoExecute }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: trainer, namespace: ml }
spec:
  replicas: 2
  template:
    spec:
      nodeSelector: { pool: gpu }
