# outcomes: passed passed
apiVersion: kubetaint/v1
kind: Scenario
name: a node is tainted until its driver is ready
files: [../../../examples/platforms/readiness.yaml]
steps:
  - expect:
      taints: {gpu-1: [], gpu-2: ["readiness.k8s.io/driver:NoExecute"]}
      placements: {deployment/ml/trainer: [gpu-1]}
  - set: {gpu-2: {example.com/DriverReady: "True"}}
  - expect:
      placements: {deployment/ml/trainer: [gpu-1, gpu-2]}
---
apiVersion: kubetaint/v1
kind: Scenario
name: a placement waits five minutes for a silent cluster
files: [../../../examples/platforms/ocm.yaml]
steps:
  - whatIf: {each: managedcluster, expect: {placement/shop/cart: [moves, unaffected]}}
  - whatIf: {taint: {dublin: "repair:NoSelect"}, expect: {placement/shop/cart: moves}}
  - set: {dublin: {ManagedClusterConditionAvailable: Unknown}}
  - wait: 4m
  - expect:
      taints: {dublin: ["cluster.open-cluster-management.io/unreachable:NoSelect"]}
      placements: {placement/shop/cart: [dublin, lisbon, oslo]}
  - wait: 1m
  - expect:
      placements: {placement/shop/cart: [lisbon, oslo]}
