# run: what-if --down a
kind: Cluster
metadata: { name: a }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Cluster
metadata: { name: b }
status:
  conditions: [{ type: Ready, status: "True" }]
  resourceSummary: { allocatable: { pods: "5" } }
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: { name: outage }
spec:
  addOnConditions: [{ conditionType: Ready, operator: In, statusValues: ["False"] }]
  taints: [{ key: outage, effect: NoExecute }]
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: web }
spec:
  resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
  placement:
    clusterAffinities: [{ affinityName: main, clusterNames: [a] }, { affinityName: spare, clusterNames: [b] }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec: { replicas: 6, template: { spec: {} } }
