apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: cart, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: cart}]
  placement:
    replicaScheduling: {replicaSchedulingType: Duplicated}
    clusterAffinities:
    - affinityName: primary
      clusterNames: [heron]
      overflowAffinities: [{affinityName: spill, clusterNames: [ibis]}]
