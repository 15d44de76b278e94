# mailer CAN be placed on curlew: tolerationSeconds means nothing for NoSchedule.
# indexer tolerates nothing but is already there, so it stays and may get more replicas there. Nobody is evicted.
# place: mailer allowed curlew
# place: indexer-deployment allowed curlew
# code: seconds-ignored
# explain: indexer-deployment curlew can grow there: Karmada skips the taint check for a cluster that a binding already has
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: curlew}
spec:
  syncMode: Push
  taints: [{key: fleet.example/freeze, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: mailer, namespace: post}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: mailer}]
  placement:
    clusterTolerations:
    - {key: fleet.example/freeze, operator: Exists, effect: NoSchedule, tolerationSeconds: 0}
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
