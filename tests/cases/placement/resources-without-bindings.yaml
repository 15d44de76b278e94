# web has no binding, so it runs where it would first be scheduled: its timed toleration lets it onto heron, which then evicts it.
# ibis is being deleted, stork does not serve Deployments, and wren has no region to spread by. No policy claims stray.
# place: spread,web allowed heron
# place: spread,web blocked ibis
# place: spread,web blocked stork
# place: spread,web blocked wren
# place: spread,web evicted from heron after 60
# place: stray blocked heron
# place: stray blocked ibis,stork,wren
# place: stray evicted from heron after 0
# eviction: web from heron after 60 stranded
# code: stranded-workload
# explain: web ibis the cluster is being deleted
# explain: web stork the cluster does not serve apps/v1 Deployment
# explain: web wren it spreads by region, and the cluster has none
# explain: stray wren it is not propagated: no policy claims it
kind: Cluster
metadata: {name: heron}
spec: {region: north, taints: [{key: sick, effect: NoExecute}]}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Cluster
metadata: {name: ibis, deletionTimestamp: "2026-03-02T07:00:00Z"}
spec: {region: north}
status: {conditions: [{type: Ready, status: "True"}]}
---
kind: Cluster
metadata: {name: stork}
spec: {region: north}
status:
  conditions: [{type: Ready, status: "True"}]
  apiEnablements: [{groupVersion: v1, resources: [{kind: ConfigMap, name: configmaps}]}]
---
kind: Cluster
metadata: {name: wren}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec: {template: {spec: {}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stray}
spec: {template: {spec: {}}}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: spread}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}]
  placement:
    clusterTolerations: [{key: sick, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
    spreadConstraints: [{spreadByField: region, maxGroups: 2}, {spreadByField: cluster, maxGroups: 2}]
