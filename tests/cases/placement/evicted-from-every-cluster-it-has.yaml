# place: x allowed a,b
# place: x evicted from a,b after 0
# eviction: x from a after 0 stranded
# eviction: x from b after 0 stranded
# code: stranded-workload
# code: stranded-workload
kind: Cluster
metadata: { name: a, labels: {} }
spec: { taints: [{ key: k, effect: NoExecute }] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Cluster
metadata: { name: b, labels: {} }
spec: { taints: [{ key: k, effect: NoExecute }] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: x
  annotations: { policy.karmada.io/applied-placement: "{}" }
spec:
  placement: {}
  clusters: [{ name: a }, { name: b }]
