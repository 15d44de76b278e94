# place: slow,done allowed b
# place: slow,done blocked a
# place: slow,done evicted from a after 300
# place: quick allowed b
# place: quick blocked a
# place: quick evicted from a after 0
# eviction: quick from a after 0
# eviction: slow from a after 300
# code: default-suppressed
# code: near-miss-toleration
kind: Node
metadata: { name: a, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "False" }] }
---
kind: Node
metadata: { name: b, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: slow }
spec:
  nodeName: a
---
apiVersion: v1
kind: Pod
metadata: { name: done }
spec:
  nodeName: a
status: { phase: Succeeded }
---
apiVersion: v1
kind: Pod
metadata: { name: quick }
spec:
  nodeName: a
  tolerations: [{ key: node.kubernetes.io/not-ready, value: x, effect: NoExecute }]
