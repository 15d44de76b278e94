# Paste your own clusters or nodes here.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: dublin }
spec: { syncMode: Push, region: eu }
status:
  conditions: [{ type: Ready, status: "True" }]
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ kind: Deployment }]
  resourceSummary: { allocatable: { pods: "110" } }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: oslo }
spec: { syncMode: Push, region: eu }
status:
  conditions: [{ type: Ready, status: "True" }]
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ kind: Deployment }]
  resourceSummary: { allocatable: { pods: "110" } }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: tokyo }
spec: { syncMode: Push, region: asia }
status:
  conditions: [{ type: Ready, status: "True" }]
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ kind: Deployment }]
  resourceSummary: { allocatable: { pods: "110" } }
---
# Down already, so the Taints tab shows what it gets.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec: { syncMode: Push, region: us }
status:
  conditions: [{ type: Ready, status: "False" }]
  apiEnablements:
    - groupVersion: apps/v1
      resources: [{ kind: Deployment }]
  resourceSummary: { allocatable: { pods: "110" } }
