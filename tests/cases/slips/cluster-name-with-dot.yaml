apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron.north}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "True"}]
