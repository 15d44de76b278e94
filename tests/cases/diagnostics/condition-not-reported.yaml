# run: check
kind: Cluster
metadata:
  name: tokyo
status:
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: dns
spec:
  addOnConditions:
  - {conditionType: ServiceDomainNameResolutionReady, operator: NotIn, statusValues: ["True"]}
  removeOnConditions:
  - {conditionType: ServiceDomainNameResolutionReady, operator: In, statusValues: ["True"]}
  taints:
  - key: example.com/outage
    effect: NoSchedule
