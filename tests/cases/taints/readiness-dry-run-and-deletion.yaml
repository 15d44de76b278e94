# A dry run leaves nodes alone, unless it is being deleted. Then it cleans the nodes that it selects.
# change: gpu-1 -readiness.k8s.io/driver:NoSchedule by driver
# explain: gpu-1 driver removes readiness.k8s.io/driver:NoSchedule: the rule is being deleted
# explain: gpu-1 net neither adds nor removes readiness.k8s.io/net:NoSchedule: it is a dry run, and would add it
# explain: cpu-1 readiness.k8s.io/driver:NoSchedule stays: rule driver does not select this node: label pool is cpu; wanted In [gpu]
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: { pool: gpu }
spec:
  taints: [{ key: readiness.k8s.io/driver, effect: NoSchedule }]
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-1
  labels: { pool: cpu }
spec:
  taints: [{ key: readiness.k8s.io/driver, effect: NoSchedule }]
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: driver, deletionTimestamp: "2026-03-02T07:00:00Z" }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/driver, effect: NoSchedule }
  dryRun: true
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
  dryRun: true
