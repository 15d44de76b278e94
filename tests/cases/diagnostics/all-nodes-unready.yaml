kind: Node
metadata:
  name: worker-1
status:
  conditions:
  - {type: Ready, status: "False"}
