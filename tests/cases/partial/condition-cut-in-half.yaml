# target: Cluster a
# finding: warning part-missing
# finding: warning missing-field
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: a
status:
  conditions:
  - status: "True"
