# kubetaint snapshot, version 1. These objects are incomplete, so do not apply them.
---
apiVersion: v1
kind: Node
metadata: {labels: {kubernetes.io/hostname: ash}, name: ash}
spec: {}
status: {allocatable: {cpu: "4", pods: "110"}, conditions: [{status: "True", type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {labels: {kubernetes.io/hostname: elm}, name: elm}
spec: {}
status: {allocatable: {cpu: "4", pods: "110"}, conditions: [{status: "True", type: Ready}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web, namespace: shop, uid: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main}]}}
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: web}
  name: web-ash
  namespace: shop
  ownerReferences: [{apiVersion: apps/v1, controller: true, kind: ReplicaSet, name: web}]
spec: {containers: [{name: main}], nodeName: ash}
status: {conditions: [{status: "True", type: Ready}], phase: Running}
---
(unknown): [conditions, taints, labels, cordon, fields]
apiVersion: v1
kind: Node
metadata: {name: fir}
spec: {taints: [{effect: NoSchedule, key: gpu, value: "true"}]}
---
apiVersion: v1
involvedObject: {kind: Pod, name: old, namespace: shop}
kind: Event
message: "Marking for deletion Pod shop/old"
