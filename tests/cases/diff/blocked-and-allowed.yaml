# A taint moves from one node to another.
# diff: a gains gpu:NoSchedule
# diff: b loses gpu:NoSchedule
# diff: p is blocked on a
# diff: p is allowed on b
kind: Node
metadata: {name: a}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: b}
spec: {taints: [{key: gpu, effect: NoSchedule}]}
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
---
kind: Node
metadata: {name: b}
status: {conditions: [{type: Ready, status: "True"}]}
