# The only node gets a taint.
# diff: a gains gpu:NoSchedule
# diff: p is blocked on a
# diff: p is stranded
kind: Node
metadata: {name: a}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Pod
metadata: {name: p}
spec: {}
# after
kind: Node
metadata: {name: a}
spec: {taints: [{key: gpu, effect: NoSchedule}]}
status: {conditions: [{type: Ready, status: "True"}]}
