kind: Cluster
metadata: {name: heron}
status: {conditions: [{type: Ready, status: "True"}, {type: DNSReady, status: "True"}]}
---
kind: Cluster
metadata: {name: member1}
status: {conditions: [{type: Ready, status: "True"}, {type: DNSReady, status: "True"}]}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: dns
  annotations: {kubetaint/ignore: "cannot-match, taint-never-removed"}
spec:
  targetClusters: {clusterNames: [member1, member2], exclude: [heron]}
  addOnConditions: [{conditionType: DNSReady, operator: In, statusValues: ["False"]}]
  taints: [{key: example.com/dns, effect: NoSchedule}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cart, namespace: shop, labels: {tier: front}}
spec: {template: {spec: {}}}
---
kind: ClusterPropagationPolicy
metadata: {name: cart}
spec:
  resourceSelectors:
  - {apiVersion: apps/v1, kind: Deployment, name: cart, namespace: shop}
  - {apiVersion: apps/v1, kind: Deployment, labelSelector: {matchLabels: {tier: front}}}
  - {kind: Deployment, apiVersion: apps/v1, name: cart2}
  placement:
    clusterTolerations: [{operator: Exists, key: example.com/dns}]
    replicaScheduling:
      weightPreference:
        staticWeightList:
        - {targetCluster: {clusterNames: ["heron"]}, weight: 1}
        - {targetCluster: {clusterNames: [member2]}, weight: 1}
