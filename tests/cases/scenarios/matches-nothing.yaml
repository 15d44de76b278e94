# outcomes: failed failed broken
# says: did you mean oslo?
# says: did you mean resourcebinding/shop/web?
# says: there is no workload that could be evicted
# says: pod/default/web has no cluster or node to be placed on
apiVersion: kubetaint/v1
kind: Scenario
name: unknown names
files: [objects/fleet.yaml]
steps:
  - expect:
      taints:
        olso: [] # fails:
        node/oslo: [] # fails:
      placements:
        rb/other/web: [] # fails:
        pp/api: [oslo, tokyo, lima] # fails: -lima
---
apiVersion: kubetaint/v1
kind: Scenario
name: nothing to evict, and nowhere to go
steps:
  - expect:
      evictions:
        done: [] # fails:
  - apply: {objects: [{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {}}]}
  - expect:
      placements:
        pod/web: [] # fails:
---
apiVersion: kubetaint/v1
kind: Scenario
name: steps on what is not there
files: [objects/fleet.yaml]
steps:
  - set: {olso: {DNS: False}} # error: not-found
  - delete: clustertaintpolicy/dsn # error: not-found
  - delete: cluster/tokyo
  - delete: cluster/tokyo # error: not-found
  - expect: {taints: {oslo: []}}
