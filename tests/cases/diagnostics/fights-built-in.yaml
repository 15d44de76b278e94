# run: check
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  addOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["Unknown"]}
  removeOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["True"]}
  taints:
  - key: cluster.karmada.io/not-ready
    effect: NoSchedule
