# run: place
apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  tolerations:
    - { key: node.kubernetes.io/not-ready, value: x }
