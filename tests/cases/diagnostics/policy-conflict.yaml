# run: check
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
  creationTimestamp: "2026-01-01T00:00:00Z"
spec:
  addOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["False"]}
  removeOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["True"]}
  taints:
  - key: example.com/outage
    effect: NoSchedule
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: dns
  creationTimestamp: "2026-01-02T00:00:00Z"
spec:
  addOnConditions:
  - {conditionType: ServiceDomainNameResolutionReady, operator: In, statusValues: ["False"]}
  removeOnConditions:
  - {conditionType: ServiceDomainNameResolutionReady, operator: In, statusValues: ["True"]}
  taints:
  - key: example.com/outage
    effect: NoSchedule
