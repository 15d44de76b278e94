# No node allows the new pod.
# diff: new is stranded
kind: Node
metadata: {name: a}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Pod
metadata: {name: old}
spec: {}
# after
kind: Pod
metadata: {name: old}
spec: {}
---
kind: Pod
metadata: {name: new}
spec: {nodeSelector: {gpu: any}}
