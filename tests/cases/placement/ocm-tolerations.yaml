# The longest toleration counts, one that has run out blocks, and NoSelectIfNew spares what is decided.
# place: longest allowed dublin,oslo
# place: longest blocked lisbon
# place: longest evicted from dublin after 540
# place: expired allowed lisbon,oslo
# place: expired blocked dublin
# place: expired evicted from dublin after 0
# place: wrapped allowed oslo
# place: wrapped blocked dublin
# place: wrapped blocked lisbon
# place: wrapped evicted from dublin after 0
# eviction: expired from dublin after 0
# code: seconds-overflow
# explain: expired dublin repair:NoSelect is no longer tolerated, as the seconds have run out
# explain: expired lisbon stays there: NoSelectIfNew spares a cluster that is decided already
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: dublin
spec:
  hubAcceptsClient: true
  taints:
    - { key: repair, effect: NoSelect, timeAdded: "2026-03-02T07:59:00Z" }
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "True" }
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: lisbon
spec:
  hubAcceptsClient: true
  taints:
    - { key: full, effect: NoSelectIfNew, timeAdded: "2026-03-02T07:59:00Z" }
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "True" }
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: oslo
spec:
  hubAcceptsClient: true
  taints:
    - { key: dear, effect: PreferNoSelect }
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "True" }
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: global, namespace: shop }
spec: { clusterSet: global }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: longest, namespace: shop }
spec:
  tolerations:
    - { key: repair, tolerationSeconds: 90 }
    - { key: repair, tolerationSeconds: 600 }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: expired, namespace: shop }
spec:
  tolerations:
    - { key: repair, tolerationSeconds: 60 }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: expired-decision-1
  namespace: shop
  labels: { cluster.open-cluster-management.io/placement: expired }
status:
  decisions: [{ clusterName: dublin }, { clusterName: lisbon }]
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: wrapped, namespace: shop }
spec:
  tolerations:
    - { key: repair, tolerationSeconds: 9999999999 }
