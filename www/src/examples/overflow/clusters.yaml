# checkout's 9999999999 seconds are meant as for ever.
# As nanoseconds they overflow, and it goes at once.
# Try deleting tolerationSeconds.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec:
  syncMode: Push
  taints:
    - { key: example.com/repair, effect: NoExecute }
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: frankfurt }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "True" }
