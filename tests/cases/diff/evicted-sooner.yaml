# A shorter toleration brings the eviction forward.
# diff: p is evicted from a after 60
# diff: eviction of p from a after 60
kind: Node
metadata: {name: a}
spec: {taints: [{key: drain, effect: NoExecute}]}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: b}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Pod
metadata: {name: p}
spec: {nodeName: a, tolerations: [{key: drain, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
# after
kind: Pod
metadata: {name: p}
spec: {nodeName: a, tolerations: [{key: drain, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
