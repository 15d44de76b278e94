# run: place
kind: Node
metadata: { name: a, labels: {} }
spec: { taints: [] }
status: { conditions: [{ type: Ready, status: "True" }] }
