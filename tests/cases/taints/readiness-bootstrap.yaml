# A bootstrap-only rule adds nothing once a node has completed it, and still removes when it starts.
# change: new +readiness.k8s.io/driver:NoSchedule by driver
# change: other-rule +readiness.k8s.io/driver:NoSchedule by driver
# change: healed -readiness.k8s.io/driver:NoSchedule by driver
# explain: by-uid driver neither adds nor removes readiness.k8s.io/driver:NoSchedule: it is bootstrap-only, and the node's annotation says that it has completed
# explain: new driver adds readiness.k8s.io/driver:NoSchedule: condition example.com/DriverReady is not reported; wanted In [True], and that counts as Unknown
apiVersion: v1
kind: Node
metadata:
  name: new
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: by-uid
  labels: { pool: gpu }
  annotations:
    readiness.k8s.io/bootstrap-completed-6f1c0c1e-52a4-4f0e-9d59-0a1b2c3d4e5f: ""
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: by-name
  labels: { pool: gpu }
  annotations:
    readiness.k8s.io/bootstrap-completed-driver: "false"
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: other-rule
  labels: { pool: gpu }
  annotations:
    readiness.k8s.io/bootstrap-completed-0f1c0c1e-52a4-4f0e-9d59-0a1b2c3d4e5f: '{"rule-name":"driver"}'
status:
  conditions:
    - { type: Ready, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: healed
  labels: { pool: gpu }
  annotations:
    readiness.k8s.io/bootstrap-completed-driver: "true"
spec:
  taints: [{ key: readiness.k8s.io/driver, effect: NoSchedule }]
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: example.com/DriverReady, status: "True" }
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: { name: driver, uid: 6f1c0c1e-52a4-4f0e-9d59-0a1b2c3d4e5f }
spec:
  enforcementMode: bootstrap-only
  nodeSelector: { matchLabels: { pool: gpu } }
  conditions:
    - { type: example.com/DriverReady, requiredStatus: "True" }
  taint: { key: readiness.k8s.io/driver, effect: NoSchedule }
