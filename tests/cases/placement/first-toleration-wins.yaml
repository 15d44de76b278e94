# archiver can be scheduled on birch but is evicted 180 s after it lands: the timed wildcard shadows the exact entry.
# With the two entries swapped it stays for good.
# place: archiver allowed birch
# place: archiver evicted from birch after 180
# code: shadowed-toleration
# explain: archiver birch would be evicted after 180s by pool.example/tape=cold:NoExecute, and nothing else allows it
apiVersion: v1
kind: Node
metadata: {name: birch}
spec:
  taints: [{key: pool.example/tape, value: cold, effect: NoExecute}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata: {name: archiver}
spec:
  containers: [{name: main, image: registry.example/archiver:1}]
  tolerations:
  - {operator: Exists, effect: NoExecute, tolerationSeconds: 180}
  - {key: pool.example/tape, operator: Equal, value: cold, effect: NoExecute}
