# run: what-if --down a
kind: Node
metadata: { name: a, labels: { disk: hdd } }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }], allocatable: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: example.com/v1
kind: SearchCluster
metadata: { name: logs }
spec: { replicas: 3 }
