# A pod that is deleted already is no eviction to come.
# place: cart-1 allowed oak
# place: cart-1 blocked elm
# note: stuck-terminating
apiVersion: v1
kind: Node
metadata: {name: elm}
spec:
  taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}, {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: "2026-03-02T07:40:00Z"}]
status:
  conditions: [{type: Ready, status: "Unknown"}]
---
apiVersion: v1
kind: Node
metadata: {name: oak}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-1
  namespace: shop
  deletionTimestamp: "2026-03-02T07:45:30Z"
  deletionGracePeriodSeconds: 30
spec:
  nodeName: elm
  containers: [{name: main, image: "registry.example/app:1"}]
status: {phase: Running}
