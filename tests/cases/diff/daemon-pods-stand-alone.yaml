# Each pod of a DaemonSet has its own node: a toleration on one, or a taint under another, is nothing to the rest.
# diff: c gains gpu:NoSchedule
# diff: agent-c is blocked on c
# diff: agent-c is stranded
kind: Node
metadata: {name: a}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: b}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: c}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Pod
metadata: {name: agent-a, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}
spec:
  nodeName: a
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]
---
kind: Pod
metadata: {name: agent-b, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}
spec:
  nodeName: b
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [b]}]}]
---
kind: Pod
metadata: {name: agent-c, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}
spec:
  nodeName: c
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [c]}]}]
# after
kind: Node
metadata: {name: a}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: b}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Node
metadata: {name: c}
spec: {taints: [{key: gpu, effect: NoSchedule}]}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Pod
metadata: {name: agent-a, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}
spec:
  nodeName: a
  tolerations: [{key: other, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]
---
kind: Pod
metadata: {name: agent-b, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}
spec:
  nodeName: b
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [b]}]}]
---
kind: Pod
metadata: {name: agent-c, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}
spec:
  nodeName: c
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [c]}]}]
