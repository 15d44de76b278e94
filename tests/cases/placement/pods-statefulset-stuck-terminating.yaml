# The pod was evicted before, and no kubelet confirms its deletion.
# place: vault-0 allowed tupelo
# place: vault-0 blocked sumac
# note: stuck-terminating
apiVersion: v1
kind: Node
metadata: {name: sumac}
spec:
  taints:
  - {key: node.kubernetes.io/unreachable, effect: NoSchedule, timeAdded: "2026-03-02T08:00:00Z"}
  - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: "2026-03-02T08:00:05Z"}
status:
  conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-03-02T08:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: tupelo}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: vault-0
  deletionTimestamp: "2026-03-02T08:05:35Z"
  deletionGracePeriodSeconds: 30
  ownerReferences:
  - {apiVersion: apps/v1, kind: StatefulSet, name: vault, controller: true, uid: 00000000-0000-4000-8000-000000000001}
spec:
  nodeName: sumac
  containers: [{name: main, image: registry.example/vault:1}]
status:
  phase: Running
