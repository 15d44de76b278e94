kind: Node
metadata:
  name: worker-1
  uid: 0b6f3c1e
spec:
  taints:
  - key: node.kubernetes.io/disk-pressure
    effect: NoSchedule
