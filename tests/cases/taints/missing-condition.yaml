# Failover gate on: only tern gains the taint. A missing condition matches neither NotIn nor In, so wren stays clean
# and the taint on stilt is stuck.
# change: tern +fleet.example/dns:NoSchedule by dns-guard
# explain: stilt fleet.example/dns:NoSchedule stays: policy dns-guard does not remove it: condition ServiceDomainNameResolutionReady is not reported; wanted In [True]
apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: tern}
  spec: {syncMode: Push}
  status:
    conditions:
    - {type: Ready, status: "True"}
    - {type: ServiceDomainNameResolutionReady, status: "False"}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: wren}
  spec: {syncMode: Push}
  status:
    conditions: [{type: Ready, status: "True"}]
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: stilt}
  spec:
    syncMode: Push
    taints: [{key: fleet.example/dns, effect: NoSchedule, timeAdded: "2026-02-01T00:00:00Z"}]
  status:
    conditions: [{type: Ready, status: "True"}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: dns-guard}
spec:
  addOnConditions: [{conditionType: ServiceDomainNameResolutionReady, operator: NotIn, statusValues: ["True"]}]
  removeOnConditions: [{conditionType: ServiceDomainNameResolutionReady, operator: In, statusValues: ["True"]}]
  taints: [{key: fleet.example/dns, effect: NoSchedule}]
