kind: Cluster
metadata:
  name: member1
status:
  conditions:
  - {type: Ready, status: "False"}
---
kind: Cluster
metadata:
  name: member1
status:
  conditions:
  - {type: Ready, status: "False"}
