# The `whatIf` step of version 1, and the options that came with it. Never edit this file: every release must pass it.
apiVersion: kubetaint/v1
kind: Scenario
name: what if
options:
  karmada: {version: "1.15"}
  kubernetes:
    admissionPlugins: [ExtendedResourceToleration]
    defaultTolerationSeconds: {notReady: 30, unreachable: 60}
objects:
  - {apiVersion: v1, kind: Node, metadata: {name: elm, labels: {rack: a}}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: oak, labels: {rack: b}}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: elm}}
  - {apiVersion: v1, kind: Pod, metadata: {name: api}, spec: {nodeName: oak}}
steps:
  - whatIf:
      down: elm
      cordon: [rack=b]
      expect: {pod/web: down, others: [moves, unaffected]}
  - whatIf:
      taint: {elm: example.com/repair:NoExecute, oak: [example.com/a=b:NoSchedule]}
      condition: {"elm,oak": {DiskPressure: True}}
      expect: {pod/default/web: down, pod/api: unaffected}
  - whatIf:
      each: label=rack
      expect: {others: down}
