# target: Node a node.kubernetes.io/unschedulable:NoSchedule node.kubernetes.io/disk-pressure:NoSchedule
# finding: info part-missing
# finding: warning part-missing
# finding: warning part-missing
# finding: warning part-missing
kind: Node
metadata:
  name: a
  [...]
spec:
  taints:
  - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
  - {key: node.kubernetes.io/disk-pressure, effect: NoSchedule}
…
status:
  conditions:
    <snip>
  - {type: Ready, status: "True"}
