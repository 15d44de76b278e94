# target: Cluster a
# finding: warning part-missing
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: a
  uid: 1f
spec:
  syncMode: Push
