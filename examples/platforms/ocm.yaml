apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: dublin
spec:
  hubAcceptsClient: true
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
metadata: { name: cart, namespace: shop }
spec:
  numberOfClusters: 2
  tolerations:
    - { key: cluster.open-cluster-management.io/unreachable, operator: Exists, tolerationSeconds: 300 }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: cart-decision-1
  namespace: shop
  labels: { cluster.open-cluster-management.io/placement: cart }
status:
  decisions: [{ clusterName: dublin }, { clusterName: lisbon }]
