# run: check
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: cart, namespace: shop}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: cart}]
  placement:
    spreadConstraints:
    - {spreadByField: cluster, minGroups: 3, maxGroups: 2}
