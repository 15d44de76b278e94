# finds: condition-not-reported misspelt
# finds: selects-nothing elsewhere
# finds: taints-healthy-cluster backwards
# finds: policy-refused everywhere
# finds: policy-conflict rival
# finds: policy-refused twin-b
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
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: misspelt }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverRedy, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/a, effect: NoSchedule }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: elsewhere }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpus } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/b, effect: NoSchedule }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: backwards }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: Ready, requiredStatus: "False" }
  taint: { key: readiness.k8s.io/c, effect: NoSchedule }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: everywhere }
spec:
  enforcementMode: continuous
  nodeSelector: {}
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/d, effect: NoSchedule }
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
metadata: { name: rival }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: Ready, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/driver, effect: NoSchedule }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: twin-a }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/e, effect: NoSchedule }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: twin-b }
spec:
  enforcementMode: continuous
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/e, effect: NoSchedule }
