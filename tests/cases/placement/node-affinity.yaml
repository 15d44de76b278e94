# place: p allowed a,c
# place: p blocked b
# place: p blocked d
# explain: p d nodeSelector wants label os In [linux]
kind: Node
metadata: { name: a, labels: { os: linux, cores: "8" } }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Node
metadata: { name: b, labels: { os: linux, cores: "2" } }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Node
metadata: { name: c, labels: { os: linux } }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
kind: Node
metadata: { name: d, labels: { cores: "8" } }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: p }
spec:
  nodeSelector: { os: linux }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{ key: cores, operator: Gt, values: ["4"] }]
          - matchFields: [{ key: metadata.name, operator: In, values: [c] }]
          - {}
