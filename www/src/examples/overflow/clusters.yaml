# The pod's 9999999999 seconds are meant as for ever.
# As nanoseconds they overflow, and it goes at once.
# Try deleting tolerationSeconds.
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
