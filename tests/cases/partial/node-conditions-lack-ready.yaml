# target: Node a node.kubernetes.io/disk-pressure:NoSchedule
# finding: warning part-missing
kind: Node
metadata:
  name: a
  labels: {pool: web}
spec:
  taints:
  - {key: node.kubernetes.io/disk-pressure, effect: NoSchedule}
status:
  conditions:
  - status: "False"
    type: MemoryPressure
