# The binding has no spec.placement, so its applied placement stands in, and that bears the taint for 90 s.
# place: atlas-deployment allowed ruff,snipe
# place: atlas-deployment evicted from ruff after 90
# eviction: atlas-deployment from ruff after 90
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: ruff}
spec: {syncMode: Push, taints: [{key: fleet.example/sick, effect: NoExecute, timeAdded: "2026-03-02T08:00:00Z"}]}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: snipe}
spec: {syncMode: Push}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: atlas-deployment
  namespace: maps
  annotations:
    policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"fleet.example/sick","operator":"Exists","effect":"NoExecute","tolerationSeconds":90}]}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, name: atlas, namespace: maps}
  clusters: [{name: ruff, replicas: 2}]
