# Only the plugin ExtendedResourceToleration, which is off by default, lets it onto alder.
# place: trainer blocked alder
# note: placement-assumed
apiVersion: v1
kind: Node
metadata: {name: alder}
spec:
  taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]
status:
  allocatable: {nvidia.com/gpu: "4"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trainer, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: trainer}}
  template:
    metadata: {labels: {app: trainer}}
    spec:
      containers:
      - name: trainer
        image: registry.example/trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
