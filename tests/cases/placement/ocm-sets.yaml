# A set must exist and be bound. A cluster that names no set is in `default`.
# place: stock allowed oslo
# place: stock blocked dublin
# place: east allowed dublin
# place: east blocked oslo
# place: unknown-set blocked dublin,oslo
# place: unbound blocked dublin,oslo
# code: selects-nothing
# code: selects-nothing
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: dublin
  labels: { cluster.open-cluster-management.io/clusterset: east }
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
kind: ManagedClusterSet
metadata: { name: east }
spec: {}
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: east, namespace: shop }
spec: { clusterSet: east }
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: default, namespace: shop }
spec: { clusterSet: default }
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: west, namespace: shop }
spec: { clusterSet: west }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: stock, namespace: shop }
spec: { clusterSets: [default] }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: east, namespace: shop }
spec: { clusterSets: [east] }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: unknown-set, namespace: shop }
spec: { clusterSets: [west] }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: unbound, namespace: lab }
spec: {}
