# Two rules disagree. A bootstrap-only remover gives up, and a continuous one fights for ever.
# change: gpu-1 +readiness.k8s.io/driver:NoSchedule by driver
# change: gpu-1 +readiness.k8s.io/net:NoSchedule by net
# code: undefined-order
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
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: driver-once }
spec:
  enforcementMode: bootstrap-only
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: Ready, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/driver, effect: NoSchedule }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: net }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/net, effect: NoSchedule }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: net-too }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: Ready, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/net, effect: NoSchedule }
