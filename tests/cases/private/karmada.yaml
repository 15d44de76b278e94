apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: east}
spec: {apiEndpoint: "https://hush", proxyURL: hush, secretRef: {name: hush}, id: hush, syncMode: Push}
status: {conditions: [{type: Ready, status: "True", message: hush}]}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: west}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: karmada-controller-manager, namespace: karmada-system}
spec:
  template:
    spec:
      containers:
        - name: manager
          command: [/hush/karmada-controller-manager, --kubeconfig=/hush/karmada-hush, --feature-gates=Failover=true]
          args: [--enable-no-execute-taint-eviction]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec: {replicas: 2, template: {spec: {containers: [{name: main, image: hush}]}}}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: web}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment}]
  placement: {clusterAffinity: {clusterNames: [east, west]}}
---
apiVersion: policy.karmada.io/v1alpha1
kind: OverridePolicy
metadata: {name: web}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment}]
  overrideRules:
    - targetCluster: {clusterNames: [west]}
      overriders:
        imageOverrider: [{component: Registry, operator: replace, value: hush}]
        plaintext:
          - {path: /spec/template/spec/containers/0/env/0/value, operator: replace, value: hush}
          - {path: /spec, operator: replace, value: {replicas: 0, password: hush}}
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: faulty}
spec:
  password: hush
  extras: {token: hush}
  taints: [{key: a, effect: NoSchedule}]
