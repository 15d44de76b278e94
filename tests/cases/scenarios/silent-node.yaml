# outcomes: failed
# says: node.kubernetes.io/unreachable:NoExecute is added as time passes
apiVersion: kubetaint/v1
kind: Scenario
name: a node that never reports has no taint yet, and an eviction ahead
objects:
  - {apiVersion: v1, kind: Node, metadata: {name: elm}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: elm}}
steps:
  - expect:
      taints: {elm: []}
      evictions:
        pending: [] # fails: +pod/default/web from elm in 6m
