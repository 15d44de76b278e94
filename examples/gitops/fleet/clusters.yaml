# Cut down from `kubectl get clusters -o yaml`.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: oslo
  labels: { env: prod }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: CompleteAPIEnablements, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: tokyo
  labels: { env: prod }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: CompleteAPIEnablements, status: "False" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: lab
  labels: { env: test }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: CompleteAPIEnablements, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
