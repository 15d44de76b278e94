# tokyo does not report StorageReady, and then
# neither In nor NotIn matches: it gets no taint.
# Try giving it the condition, as Unknown.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: tokyo }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: oslo }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: StorageReady, status: "Unknown" }
