# run: place
kind: Node
metadata: { name: a, labels: {} }
spec: { taints: [{ key: gpu, value: present, effect: NoSchedule }] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  tolerations:
    - { key: gpu, value: "true", effect: NoSchedule }
