# An eviction that is put off is not listed.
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
spec: {nodeName: a, tolerations: [{key: drain, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
# after
kind: Pod
metadata: {name: p}
spec: {nodeName: a, tolerations: [{key: drain, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
