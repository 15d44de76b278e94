# run: check
kind: Node
metadata: { name: a, labels: { disk: hdd } }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }], allocatable: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      nodeSelector: { disk: ssd }
      containers: [{ name: web, image: web }]
