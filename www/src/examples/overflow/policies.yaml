apiVersion: v1
kind: Pod
metadata: { name: database }
spec:
  nodeName: worker-1
  tolerations:
    - key: example.com/repair
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 9999999999
  containers: [{ name: main, image: app }]
