# Every field of version 1. Never edit this file: every release must pass it.
apiVersion: kubetaint/v1
kind: Scenario
name: clusters
options:
  now: 2027-03-01T12:00:00Z
  karmada: {failover: true, allowNoExecute: true, evictOnNoExecute: true, allowPreferNoSchedule: false}
  kubernetes: {comparisonOperators: true}
files: [scenario-1-objects.yaml]
objects:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: oslo}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web, namespace: shop}
    spec:
      clusters: [{name: oslo}]
      placement:
        clusterTolerations:
          - {key: example.com/outage, operator: Exists, effect: NoExecute, tolerationSeconds: 5520}
steps:
  - set:
      oslo: {Ready: False, DNS: "True", Storage: Unknown, Network: absent}
  - wait: 1h30m
  - wait: 90
  - expect:
      taints:
        cluster/oslo: [example.com/outage=full:NoExecute, cluster.karmada.io/not-ready:NoSchedule]
      placements:
        resourcebinding/shop/web: [oslo]
      evictions:
        done: []
        pending: [{workload: rb/shop/web, from: oslo, in: 30s}]
  - delete: clustertaintpolicy/outage
  - apply:
      files: [scenario-1-objects.yaml]
      objects:
        - apiVersion: cluster.karmada.io/v1alpha1
          kind: Cluster
          metadata: {name: tokyo}
          status: {conditions: [{type: Ready, status: "True"}]}
  - restart: karmada
  - wait: 5m
  - expect:
      placements:
        rb/web: [tokyo]
      evictions:
        done: [{workload: rb/shop/web, from: cluster/oslo, ago: 4m30s}]
        pending: []
---
apiVersion: kubetaint/v1
kind: Scenario
name: nodes
objects:
  - {apiVersion: v1, kind: Node, metadata: {name: elm}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: elm}}
steps:
  - set: {node/elm: {Ready: "False"}}
  - expect: {evictions: {pending: [{workload: pod/web, from: elm, in: 300}]}}
  - set: {elm: {Ready: True}}
  - wait: 1h
  - expect:
      taints: {elm: []}
      placements: {pod/default/web: [node/elm]}
      evictions: {done: [], pending: []}
