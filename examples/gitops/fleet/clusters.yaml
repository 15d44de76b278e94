# Cut down from `kubectl get clusters -o yaml`.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: oslo
  labels: { env: prod }
spec:
  syncMode: Push
  region: eu
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: CompleteAPIEnablements, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ name: deployments, kind: Deployment }]
  resourceSummary:
    allocatable: { cpu: "32", memory: 128Gi, pods: "440" }
    allocated: { cpu: "12", memory: 40Gi, pods: "90" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: dublin
  labels: { env: prod }
spec:
  syncMode: Push
  region: eu
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: CompleteAPIEnablements, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ name: deployments, kind: Deployment }]
  resourceSummary:
    allocatable: { cpu: "32", memory: 128Gi, pods: "440" }
    allocated: { cpu: "12", memory: 40Gi, pods: "90" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: tokyo
  labels: { env: prod }
spec:
  syncMode: Push
  region: asia
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: CompleteAPIEnablements, status: "False" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ name: deployments, kind: Deployment }]
  resourceSummary:
    allocatable: { cpu: "32", memory: 128Gi, pods: "440" }
    allocated: { cpu: "12", memory: 40Gi, pods: "90" }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: lab
  labels: { env: test }
spec:
  syncMode: Push
  region: us
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: CompleteAPIEnablements, status: "True" }
    - { type: ServiceDomainNameResolutionReady, status: "True" }
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ name: deployments, kind: Deployment }]
  resourceSummary:
    allocatable: { cpu: "32", memory: 128Gi, pods: "440" }
    allocated: { cpu: "12", memory: 40Gi, pods: "90" }
