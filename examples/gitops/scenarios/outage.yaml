apiVersion: kubetaint/v1
kind: Scenario
name: an outage in oslo moves web to tokyo
files: [../policies, ../fleet]
steps:
  - set:
      oslo: { Ready: "False" }
  - wait: 2m
  - expect:
      taints:
        oslo: [example.com/outage:NoExecute, cluster.karmada.io/not-ready:NoSchedule]
      placements:
        resourcebinding/shop/web: [tokyo]
      evictions:
        done: [{ workload: resourcebinding/shop/web, from: oslo }]
  - set:
      oslo: { Ready: "True" }
  - expect:
      taints:
        oslo: []
