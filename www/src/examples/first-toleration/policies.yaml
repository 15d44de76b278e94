apiVersion: v1
kind: Pod
metadata: { name: database }
spec:
  nodeName: worker-1
  tolerations:
    - operator: Exists
      effect: NoExecute
      tolerationSeconds: 60
    - key: example.com/repair
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 3600
  containers: [{ name: main, image: app }]
