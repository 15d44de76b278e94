# outcomes: passed failed
# says: write node/1.10 or cluster/1.10
apiVersion: kubetaint/v1
kind: Scenario
name: objects mean what they mean to kubectl
objects:
  - &elm
    apiVersion: v1
    kind: Node
    metadata: {name: elm}
    status: {conditions: [{type: Ready, status: "True"}]}
  - <<: *elm
    metadata: {name: oak}
    spec: {unschedulable: yes}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      nodeName: elm
      tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 017}]
steps:
  - expect: {taints: {elm: [], oak: [node.kubernetes.io/unschedulable:NoSchedule]}}
  - apply:
      objects: [{<<: *elm, spec: {taints: [{key: drain, effect: NoExecute}]}}]
  - expect: {evictions: {pending: [{workload: po/web, from: elm, in: 15}]}}
  - wait: 15s
  - expect: {evictions: {done: [{workload: po/web, from: elm, ago: 0}]}}
---
apiVersion: kubetaint/v1
kind: Scenario
name: a cluster and a node share a name
objects:
  - {apiVersion: v1, kind: Node, metadata: {name: "1.10"}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: "1.10"}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {}}
steps:
  - set: {cluster/1.10: {Ready: False}}
  - expect:
      taints:
        node/1.10: []
        cluster/1.10: [cluster.karmada.io/not-ready:NoSchedule]
        1.10: [] # fails:
      placements: {pod/web: ["1.10"]}
  - expect:
      placements:
        pod/web: [cluster/1.10] # fails: -cluster/1.10 +1.10
