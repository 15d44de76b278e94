# A rule's conditions describe health: its taint is there until they hold. gpu-2 has lost its driver, and gpu-3
# has never reported one. Try giving the rule's condition defaultStatus: "True".
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: example.com/DriverReady, status: "True" }
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-2
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: example.com/DriverReady, status: "False" }
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-3
  labels: { pool: gpu }
status:
  conditions:
    - { type: Ready, status: "True" }
