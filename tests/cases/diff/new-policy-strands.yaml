# The binding has no other cluster to go to.
# diff: tokyo gains outage:NoExecute
# diff: web is evicted from tokyo after 0
# diff: eviction of web from tokyo after 0, stranded
# differs: now-added outage:NoExecute
# differs: now-removed outage:NoExecute
kind: Cluster
metadata: {name: tokyo}
status: {conditions: [{type: Ready, status: "False"}]}
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: {name: web}
spec:
  clusters: [{name: tokyo}]
  placement:
    clusterTolerations: [{key: cluster.karmada.io/not-ready, operator: Exists}]
# after
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: outage}
spec:
  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
  removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
  taints: [{key: outage, effect: NoExecute}]
