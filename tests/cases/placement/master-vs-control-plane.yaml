# netwatch fits neither node: oak uses the control-plane key, and on elm the key matches but the value does not.
# Fix: tolerate both keys with operator Exists. The toleration here equals noScheduleOnMaster().
# place: netwatch blocked oak
# place: netwatch blocked elm
# code: near-miss-toleration
# code: near-miss-toleration
apiVersion: v1
kind: Node
metadata: {name: oak}
spec:
  taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata: {name: elm}
spec:
  taints: [{key: node-role.kubernetes.io/master, value: "true", effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata: {name: netwatch}
spec:
  containers: [{name: main, image: registry.example/netwatch:1}]
  tolerations: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]
