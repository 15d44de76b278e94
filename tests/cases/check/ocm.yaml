# finds: dropped-at-once hasty
# finds: dropped-at-once wrong-effect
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
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata: { name: global, namespace: shop }
spec: { clusterSet: global }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: patient, namespace: shop }
spec:
  tolerations:
    - { key: cluster.open-cluster-management.io/unreachable, operator: Exists, tolerationSeconds: 300 }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: hasty, namespace: shop }
spec: {}
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: wrong-effect, namespace: shop }
spec:
  tolerations:
    - { key: cluster.open-cluster-management.io/unreachable, effect: NoSelectIfNew }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: meant, namespace: shop, annotations: { kubetaint/ignore: dropped-at-once } }
spec: {}
