# Karmada 1.14+: heron gets only cluster.karmada.io/not-ready:NoSchedule; ledger is never evicted, whatever the flags.
# place: ledger blocked heron
# explain: ledger heron is not evicted: the cluster has no NoExecute taint, and only a ClusterTaintPolicy or a person adds one
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron}
spec: {syncMode: Push}
status:
  conditions:
  - {type: CompleteAPIEnablements, status: "True", reason: Complete, lastTransitionTime: "2026-01-05T10:00:00Z"}
  - {type: Ready, status: "False", reason: ClusterNotReachable, lastTransitionTime: "2026-03-02T08:00:00Z"}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: ledger, namespace: books}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: ledger}]
  placement:
    clusterTolerations:
    - {key: cluster.karmada.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 90}
