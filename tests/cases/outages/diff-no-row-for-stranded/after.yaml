# ledger is new, and no cluster allows it.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: basket, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: basket}]
  placement:
    clusterAffinity: {clusterNames: [heron, ibis]}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: ledger, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: ledger}]
  placement:
    clusterAffinity:
      labelSelector: {matchLabels: {tier: gold}}
