# run: place
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: curlew}
spec:
  syncMode: Push
  taints: [{key: fleet.example/freeze, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: indexer-deployment
  namespace: post
  annotations: {policy.karmada.io/applied-placement: '{}'}
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, name: indexer, namespace: post}
  placement: {}
  clusters: [{name: curlew, replicas: 2}]
