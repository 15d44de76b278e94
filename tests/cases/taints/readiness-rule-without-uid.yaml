# A rule from a repository is known by the name in the annotation, which a continuous rule ignores.
# change: gpu-1 +readiness.k8s.io/net:NoSchedule by net
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: { pool: gpu }
  annotations:
    readiness.k8s.io/bootstrap-completed-6f1c0c1e-52a4-4f0e-9d59-0a1b2c3d4e5f: '{"rule-name":"driver"}'
    readiness.k8s.io/bootstrap-completed-net: "true"
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: driver }
spec:
  enforcementMode: bootstrap-only
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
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
