# A taint with a value is not the hub's own, and two of one key stop its updates.
# change: silent -cluster.open-cluster-management.io/unavailable:NoSelect by managed-cluster-unavailable
# change: silent +cluster.open-cluster-management.io/unreachable:NoSelect by managed-cluster-unreachable
# code: update-voided
# explain: valued cluster.open-cluster-management.io/unreachable=drill:NoSelect stays: it has a value, so the hub does not take it for its own
# explain: doubled managed-cluster-unreachable neither adds nor removes cluster.open-cluster-management.io/unreachable:NoSelect: the hub refuses the update, as two taints have the key repair
# explain: going managed-cluster-unreachable neither adds nor removes cluster.open-cluster-management.io/unreachable:NoSelect: the cluster is being deleted
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: valued
spec:
  hubAcceptsClient: true
  taints:
    - { key: cluster.open-cluster-management.io/unreachable, value: drill, effect: NoSelect }
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "True" }
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: doubled
spec:
  hubAcceptsClient: true
  taints:
    - { key: repair, effect: NoSelect }
    - { key: repair, effect: NoSelectIfNew }
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "Unknown" }
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: going
  deletionTimestamp: "2026-03-02T07:00:00Z"
spec:
  hubAcceptsClient: true
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "Unknown" }
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: silent
spec:
  hubAcceptsClient: true
  taints:
    - { key: cluster.open-cluster-management.io/unavailable, effect: NoSelect }
