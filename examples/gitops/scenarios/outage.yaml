apiVersion: kubetaint/v1
kind: Scenario
name: an outage in oslo moves web to tokyo
files: [../policies, ../apps, ../fleet]
steps:
  - set:
      oslo: { Ready: "False" }
  - wait: 2m
  - expect:
      taints:
        oslo: [example.com/outage:NoExecute, cluster.karmada.io/not-ready:NoSchedule]
      placements:
        resourcebinding/shop/web-deployment: [tokyo]
      evictions:
        done:
          - { workload: resourcebinding/shop/search-deployment, from: oslo, ago: 2m }
          - { workload: resourcebinding/shop/web-deployment, from: oslo, ago: 0s }
  - set:
      oslo: { Ready: "True" }
  - expect:
      taints:
        oslo: []
