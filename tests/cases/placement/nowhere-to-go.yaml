# Seen at 08:00:00Z, gate and eviction flag on: tariffs is evicted from avocet at 08:04:00Z and has NO other cluster (dunlin is healthy but not allowed).
# Recovery before 08:04:00Z avoids this only if something removes the taint; later recovery does not undo it.
# place: tariffs blocked avocet
# place: tariffs blocked dunlin
# place: tariffs evicted from avocet after 240
# place: tariffs-configmap allowed avocet
# place: tariffs-configmap blocked dunlin
# place: tariffs-configmap evicted from avocet after 240
# eviction: tariffs-configmap from avocet after 240 stranded
# code: stranded-workload
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: avocet}
spec:
  syncMode: Push
  taints:
  - {key: cluster.karmada.io/not-ready, effect: NoSchedule, timeAdded: "2026-03-02T08:00:00Z"}
  - {key: fleet.example/sick, effect: NoExecute, timeAdded: "2026-03-02T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "False", lastTransitionTime: "2026-03-02T08:00:00Z"}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: dunlin}
spec: {syncMode: Push}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: tariffs, namespace: books}
spec:
  resourceSelectors: [{apiVersion: v1, kind: ConfigMap, name: tariffs}]
  placement:
    clusterAffinity: {clusterNames: [avocet]}
    clusterTolerations:
    - {key: fleet.example/sick, operator: Exists, effect: NoExecute, tolerationSeconds: 240}
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: tariffs-configmap
  namespace: books
  annotations:
    policy.karmada.io/applied-placement: '{"clusterAffinity":{"clusterNames":["avocet"]},"clusterTolerations":[{"key":"fleet.example/sick","operator":"Exists","effect":"NoExecute","tolerationSeconds":240}]}'
spec:
  resource: {apiVersion: v1, kind: ConfigMap, name: tariffs, namespace: books}
  placement:
    clusterAffinity: {clusterNames: [avocet]}
    clusterTolerations:
    - {key: fleet.example/sick, operator: Exists, effect: NoExecute, tolerationSeconds: 240}
  clusters: [{name: avocet}]
