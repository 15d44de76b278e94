apiVersion: v1
kind: List
items:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterTaintPolicy
    metadata: {name: dns}
    spec:
      addOnConditions: [{conditionType: DNS, operator: In, statusValues: ["False"]}]
      removeOnConditions: [{conditionType: DNS, operator: In, statusValues: ["True"]}]
      taints: [{key: dns, effect: NoExecute}]
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: oslo}
    status: {conditions: [{type: Ready, status: "True"}, {type: DNS, status: "True"}]}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: tokyo}
    status: {conditions: [{type: Ready, status: "True"}, {type: DNS, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web, namespace: shop}
    spec:
      clusters: [{name: oslo}]
      placement: {clusterTolerations: [{key: dns, operator: Exists, effect: NoExecute, tolerationSeconds: 120}]}
  - apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: api, namespace: shop}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment}]
      placement: {}
