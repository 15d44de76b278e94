# Unlike a ClusterTaintPolicy, a rule takes its taint with it.
# diff: gpu-1 loses readiness.k8s.io/driver:NoSchedule
# differs: no-longer-added readiness.k8s.io/driver:NoSchedule
# differs: no-longer-removed readiness.k8s.io/driver:NoSchedule
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: driver }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/driver, effect: NoSchedule }
# after
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
