# The scheduler starts at the group in status.schedulerObservingAffinityName and only moves on, so heron is not tried again.
# place: cart-deployment allowed ibis
# place: cart-deployment blocked heron
# place: cart-deployment evicted from ibis after 0
# eviction: cart-deployment from ibis after 0 stranded
# code: stranded-workload
# explain: cart-deployment heron it has moved on to the group backup, and Karmada never goes back
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: ibis}
spec:
  syncMode: Push
  taints: [{key: fleet.example/sick, effect: NoExecute, timeAdded: "2026-03-02T08:00:00Z"}]
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: cart-deployment
  namespace: shop
  annotations:
    policy.karmada.io/applied-placement: '{"clusterAffinities":[{"affinityName":"primary","clusterNames":["heron"]},{"affinityName":"backup","clusterNames":["ibis"]}]}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, name: cart, namespace: shop}
  replicas: 2
  placement: {clusterAffinities: [{affinityName: primary, clusterNames: [heron]}, {affinityName: backup, clusterNames: [ibis]}]}
  clusters: [{name: ibis, replicas: 2}]
status:
  schedulerObservingAffinityName: backup
