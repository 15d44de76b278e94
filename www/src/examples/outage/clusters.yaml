# checkout bears an outage for 300 seconds, but a brief
# recovery restarts that clock: virginia fails at 60
# seconds, and checkout leaves only at 660.
# Try the timeline without the recovery.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec:
  syncMode: Push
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
