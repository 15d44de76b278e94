apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: global, namespace: shop }
spec: { clusterSet: global }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: cart, namespace: shop }
spec: {}
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: cart-decision-1
  namespace: shop
  labels: { cluster.open-cluster-management.io/placement: cart }
status:
  decisions: [{ clusterName: dublin }, { clusterName: lisbon }, { clusterName: oslo }]
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: ledger, namespace: shop }
spec:
  tolerations:
    - { key: cluster.open-cluster-management.io/unreachable, operator: Exists, tolerationSeconds: 300 }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: ledger-decision-1
  namespace: shop
  labels: { cluster.open-cluster-management.io/placement: ledger }
status:
  decisions: [{ clusterName: dublin }, { clusterName: lisbon }, { clusterName: oslo }]
