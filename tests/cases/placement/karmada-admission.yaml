# code: invalid-value
# code: invalid-selector
# code: invalid-value
# code: invalid-value
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: both }
spec:
  placement:
    clusterAffinity: {}
    clusterAffinities: [{ affinityName: a }]
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: field }
spec:
  placement:
    clusterAffinity: { fieldSelector: { matchExpressions: [{ key: city, operator: In, values: [a] }] } }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: operator }
spec:
  placement:
    clusterAffinity: { fieldSelector: { matchExpressions: [{ key: zone, operator: Exists }] } }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: comparison }
spec:
  placement:
    clusterTolerations: [{ key: k, operator: Gt, value: "1" }]
