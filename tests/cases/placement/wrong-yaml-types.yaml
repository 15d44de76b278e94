# Both pods are rejected: trainer's value is a boolean and needs quotes; scorer's tolerations are a map, not a list.
# Report both with line numbers. Once fixed, both fit alder.
# place: trainer allowed alder
# code: unquoted-string
# code: wrong-type
apiVersion: v1
kind: Node
metadata: {name: alder}
spec:
  taints: [{key: pool.example/gpu, value: "true", effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata: {name: trainer}
spec:
  containers: [{name: main, image: registry.example/trainer:1}]
  tolerations:
  - key: pool.example/gpu
    value: true
    effect: NoSchedule
---
apiVersion: v1
kind: Pod
metadata: {name: scorer}
spec:
  containers: [{name: main, image: registry.example/scorer:1}]
  tolerations:
    key: pool.example/gpu
    operator: Exists
