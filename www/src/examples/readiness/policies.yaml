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
apiVersion: v1
kind: Pod
metadata: { name: trainer, namespace: ml }
spec:
  nodeName: gpu-2
  tolerations:
    - { key: readiness.k8s.io/driver, operator: Exists, effect: NoExecute, tolerationSeconds: 120 }
