# code: misplaced-field
# code: misplaced-field
# code: unknown-field
# code: misplaced-field
# code: misplaced-field
kind: Node
metadata: { name: a, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: outside-the-template }
spec:
  tolerations: []
  template: { spec: {} }
---
apiVersion: v1
kind: Pod
metadata: { name: in-a-container }
spec:
  containers: [{ name: c, tolerations: [] }]
---
apiVersion: v1
kind: Pod
metadata: { name: misspelt }
spec:
  toleration: []
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: kubernetes-word }
spec:
  placement:
    tolerations: []
---
apiVersion: v1
kind: Pod
metadata: { name: karmada-word }
spec:
  clusterTolerations: []
