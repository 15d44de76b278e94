# target: Cluster heron
# target: Cluster ibis
# finding: warning part-missing
# finding: info part-missing
apiVersion: v1
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: heron
  spec:
    syncMode: Push
  status:
    conditions:
    - status: "True"
      type: Ready
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: ibis
  spec:
    syncMode: Push
