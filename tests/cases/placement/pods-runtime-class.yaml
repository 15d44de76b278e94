# Admission adds the RuntimeClass's node selector and tolerations.
# place: runner allowed birch
# place: runner blocked oak
apiVersion: v1
kind: Node
metadata: {name: birch, labels: {pool.example/runtime: sandbox}}
spec:
  taints: [{key: pool.example/sandbox, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata: {name: oak}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
scheduling:
  nodeSelector: {pool.example/runtime: sandbox}
  tolerations: [{key: pool.example/sandbox, operator: Exists, effect: NoSchedule}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: runner, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: runner}}
  template:
    metadata: {labels: {app: runner}}
    spec:
      runtimeClassName: sandbox
      containers:
      - name: runner
        image: registry.example/runner:1
