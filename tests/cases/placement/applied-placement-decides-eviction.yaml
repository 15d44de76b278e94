# place: x allowed a,b
# place: x evicted from a after 60
# place: z allowed a,b
# place: z evicted from a after 0
# eviction: z from a after 0
# eviction: x from a after 60
# code: seconds-overflow
kind: Cluster
metadata: { name: a, labels: {} }
spec: { taints: [{ key: k, effect: NoExecute }] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Cluster
metadata: { name: b, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: x
  annotations:
    { policy.karmada.io/applied-placement: '{"clusterTolerations":[{"operator":"Exists","tolerationSeconds":60}]}' }
spec:
  placement: {}
  clusters: [{ name: a }]
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: z
spec:
  placement: { clusterTolerations: [{ operator: Exists, tolerationSeconds: 9999999999 }] }
  clusters: [{ name: a }]
