# One mistake empties the whole decision, and CEL is named, not evaluated.
# place: no-key blocked dublin
# place: valued blocked dublin
# place: bad-selector blocked dublin
# place: none-wanted blocked dublin
# place: cel allowed dublin
# code: misconfigured
# code: misconfigured
# code: misconfigured
# code: invalid-selector
# code: not-evaluated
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
metadata: { name: no-key, namespace: shop }
spec:
  tolerations:
    - { effect: NoSelect }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: valued, namespace: shop }
spec:
  tolerations:
    - { key: repair, operator: Exists, value: soon }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: bad-selector, namespace: shop }
spec:
  predicates:
    - requiredClusterSelector: {}
    - requiredClusterSelector:
        claimSelector: { matchExpressions: [{ key: region, operator: In }] }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: none-wanted, namespace: shop }
spec: { numberOfClusters: 0 }
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: { name: cel, namespace: shop }
spec:
  predicates:
    - requiredClusterSelector:
        celSelector: { celExpressions: ['managedCluster.metadata.name == "oslo"'] }
