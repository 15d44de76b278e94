# Decisions freeze, whatever the taints.
# place: paused allowed dublin
# place: paused blocked oslo
# place: broken-set allowed dublin
# place: broken-set blocked oslo
# code: invalid-selector
# code: scheduling-suspended
# code: scheduling-suspended
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: dublin
spec:
  hubAcceptsClient: true
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "Unknown" }
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: oslo
spec:
  hubAcceptsClient: true
status:
  conditions:
    - { type: ManagedClusterConditionAvailable, status: "True" }
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: global, namespace: shop }
spec: { clusterSet: global }
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSet
metadata: { name: odd }
spec:
  clusterSelector:
    selectorType: LabelSelector
    labelSelector: { matchExpressions: [{ key: env, operator: In }] }
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: odd, namespace: shop }
spec: { clusterSet: odd }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: paused, namespace: shop, annotations: { cluster.open-cluster-management.io/experimental-scheduling-disable: "true" } }
spec: { clusterSets: [global] }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: paused-decision-1
  namespace: shop
  labels: { cluster.open-cluster-management.io/placement: paused }
status:
  decisions: [{ clusterName: dublin }]
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: broken-set, namespace: shop }
spec: {}
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: broken-set-decision-1
  namespace: shop
  labels: { cluster.open-cluster-management.io/placement: broken-set }
status:
  decisions: [{ clusterName: dublin }]
