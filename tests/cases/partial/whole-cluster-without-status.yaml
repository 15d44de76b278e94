# target: Cluster a +cluster.karmada.io/not-ready:NoSchedule
# finding: info part-missing
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: a
