# run: place
apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  tolerations:
    - { operator: Exists, effect: NoExecute, tolerationSeconds: 180 }
    - { key: tape, operator: Exists, effect: NoExecute }
