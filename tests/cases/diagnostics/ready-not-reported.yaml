kind: Node
metadata:
  name: worker-1
