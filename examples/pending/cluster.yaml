apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: { topology.kubernetes.io/zone: a, pool: batch }
spec:
  taints:
    - { key: node.kubernetes.io/disk-pressure, effect: NoSchedule }
status:
  allocatable: { cpu: "4", memory: 8Gi, pods: "110" }
  conditions:
    - { type: Ready, status: "True" }
    - { type: DiskPressure, status: "True", message: kubelet has disk pressure }
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels: { topology.kubernetes.io/zone: a, pool: batch }
spec:
  taints:
    - { key: nvidia.com/gpu, value: present, effect: NoSchedule }
status:
  allocatable: { cpu: "4", memory: 8Gi, pods: "110" }
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: node-3
  labels: { topology.kubernetes.io/zone: b }
status:
  allocatable: { cpu: "4", memory: 8Gi, pods: "110" }
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: node-4
  labels: { topology.kubernetes.io/zone: a }
status:
  allocatable: { cpu: "4", memory: 8Gi, pods: "110" }
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Pod
metadata: { name: report, namespace: shop }
spec:
  nodeSelector: { pool: batch }
  containers: [{ name: main, image: example.com/report }]
status:
  phase: Pending
  conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      message: >-
        0/4 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: },
        1 node(s) had untolerated taint {nvidia.com/gpu: present}, 2 node(s) didn't match Pod's node affinity/selector.
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: web, namespace: shop }
spec:
  replicas: 1
  template:
    spec:
      containers: [{ name: main, image: example.com/web }]
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  namespace: shop
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: web, controller: true }]
spec:
  nodeName: node-3
  containers: [{ name: main, image: example.com/web }]
status:
  phase: Running
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: ledger, namespace: shop }
spec:
  replicas: 1
  template:
    spec:
      volumes: [{ name: data, persistentVolumeClaim: { claimName: ledger } }]
      containers: [{ name: main, image: example.com/ledger }]
---
apiVersion: v1
kind: Pod
metadata:
  name: ledger-1
  namespace: shop
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: ledger, controller: true }]
spec:
  nodeName: node-3
  volumes: [{ name: data, persistentVolumeClaim: { claimName: ledger } }]
  containers: [{ name: main, image: example.com/ledger }]
status:
  phase: Running
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: ledger, namespace: shop }
spec: { volumeName: disk, accessModes: [ReadWriteMany] }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk }
spec:
  accessModes: [ReadWriteMany]
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{ key: topology.kubernetes.io/zone, operator: In, values: [b] }]
