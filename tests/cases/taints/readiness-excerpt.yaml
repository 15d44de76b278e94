# What an excerpt does not show adds no taint.
# explain: gpu-1 driver neither adds nor removes readiness.k8s.io/driver:NoSchedule: the input does not show the conditions that it needs
metadata: { name: gpu-1, labels: { pool: gpu } }
spec: { unschedulable: false }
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
