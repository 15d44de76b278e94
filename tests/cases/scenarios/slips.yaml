# outcomes: broken broken broken broken broken broken broken broken broken passed
# says: did you mean taints?
# says: did you mean to put it in steps[].expect?
# says: did you mean Unknown?
# says: is newer than this release
apiVersion: kubetaint/v1
kind: Scenario
nmae: every fault in one pass # error: unknown-field
options:
  now: 2026-02-30T00:00:00Z # error: invalid-value
  failover: false # error: misplaced-field
  karmada: {allowNoExecute: no} # error: wrong-type
objects:
  - {apiVersion: v1, kind: Node, metadata: {name: elm, labels: {gpu: no}}} # error: unquoted-string
steps:
  - set: {elm: {Ready: unknown}} # error: invalid-value
  - wait: 5 minutes # error: invalid-value
  - wait: -1 # error: invalid-value
  - wait: 1.5 # error: wrong-type
  - restart: # error: invalid-value
  - delete: elm # error: invalid-value
  - wait: 1
    restart: karmada # error: misplaced-field
  - taints: {elm: []} # error: misplaced-field
  - expect: # error: wrong-type
  - expect: {} # error: missing-field
  - expect: {taints: {}} # error: missing-field
  - expect: {tiants: {elm: []}} # error: unknown-field
  - expect: {taints: {elm: [a:NoExec]}} # error: invalid-value
  - expect: {taints: {elm: [a:NoExecute, a:NoExecute]}} # error: invalid-value
  - expect: {taints: {elm: [], elm: []}} # error: duplicate-key
  - expect: {evictions: {done: [{workload: pod/a}]}} # error: missing-field
  - expect: {evictions: {done: [{workload: pod/a, from: elm, in: 5}]}} # error: misplaced-field
---
apiVersion: kubetaint/v1
kind: Scenario
name: no expectation
steps: [{wait: 1}] # error: missing-field
---
apiVersion: kubetaint/v2 # error: unsupported-version
kind: Scenario
novelty: true
---
apiVersion: kubetiant/v1 # error: invalid-value
kind: Scenario
name: a slip in the version
steps: [{expect: {taints: {elm: []}}}]
---
apiVersion: kubetaint/v1
kind: Senario # error: invalid-value
name: a slip in the kind
steps: [{expect: {taints: {elm: []}}}]
---
apiVersion: v1 # error: unrecognized-input
kind: Node
metadata: {name: elm}
---
apiVersion: kubetaint/v1
kind: Scenario
name: a: b # error: syntax-error
---
apiVersion: kubetaint/v1
kind: Scenario
name: no such anchor
steps: *steps # error: syntax-error
---
apiVersion: kubetaint/v1
kind: Scenario
name: a fault behind an alias
objects:
  - &elm {apiVersion: v1, kind: Node, metadata: {name: elm}}
steps:
  - apply:
      objects: # error: unquoted-string
        - {<<: *elm, metadata: {name: oak, labels: {gpu: yes}}}
  - expect: {taints: {elm: []}}
---
apiVersion: kubetaint/v1
kind: Scenario
name: the sound one still runs
files: [objects]
steps: [{expect: {taints: {oslo: []}}}]
