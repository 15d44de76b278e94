# The timer starts on the stale taint, and does not move when that is swapped for not-ready.
# place: cart-1 allowed oak
# place: cart-1 blocked elm
# place: cart-1 evicted from elm after 30
# eviction: cart-1 from elm after 30
apiVersion: v1
kind: Node
metadata: {name: elm}
spec:
  taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]
status:
  conditions: [{type: Ready, status: "False"}]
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
spec:
  nodeName: elm
  tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]
  containers: [{name: main, image: "registry.example/app:1"}]
status: {phase: Running}
