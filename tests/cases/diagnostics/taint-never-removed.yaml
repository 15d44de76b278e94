# run: check
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  addOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["False"]}
  taints:
  - key: example.com/outage
    effect: NoSchedule
