# A taint takes the first toleration that matches,
# not the best: the pod gets 60 seconds, not 3600.
# Try swapping its two tolerations.
apiVersion: v1
kind: Node
metadata: { name: worker-1 }
spec:
  taints:
    - { key: example.com/repair, effect: NoExecute }
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata: { name: worker-2 }
status:
  conditions:
    - { type: Ready, status: "True" }
