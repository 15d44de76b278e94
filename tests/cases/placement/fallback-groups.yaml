# place: app allowed c,b
# place: app blocked a
# place: app blocked d
# explain: app d its group last is a fallback, and backup has a cluster to use
kind: Cluster
metadata: { name: a, labels: {} }
spec: { taints: [{ key: k, effect: NoSchedule }] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Cluster
metadata: { name: b, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Cluster
metadata: { name: c, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Cluster
metadata: { name: d, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: app }
spec:
  placement:
    replicaScheduling: { replicaDivisionPreference: Aggregated }
    clusterAffinities:
      - { affinityName: main, clusterNames: [a] }
      - { affinityName: backup, clusterNames: [c], overflowAffinities: [{ affinityName: spill, clusterNames: [b] }] }
      - { affinityName: last, clusterNames: [d] }
