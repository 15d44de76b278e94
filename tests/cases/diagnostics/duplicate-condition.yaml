kind: Cluster
metadata:
  name: member1
status:
  conditions:
  - {type: Ready, status: "False"}
  - {type: Ready, status: "True"}
