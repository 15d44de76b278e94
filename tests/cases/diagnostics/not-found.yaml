# run: explain member2
kind: Cluster
metadata:
  name: member1
status:
  conditions:
  - {type: Ready, status: "False"}
