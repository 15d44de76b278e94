apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: dns
spec:
  addOnConditions:
    - conditionType: ServiceDomainNameResolutionReady
      operator: In
      statusValues: ["False"]
  removeOnConditions:
    - conditionType: ServiceDomainNameResolutionReady
      operator: In
      statusValues: ["True"]
  taints:
    - key: example.com/dns
      effect: NoSchedule
