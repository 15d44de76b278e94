kind: Cluster
metadata: {name: a b, labels: &a {env: prod, 'tier': "1",}, annotations: {url: http://x.example/#y}}
spec: {
    zones: [a, 'b', "c"], # a comment
    taints: [&t {key: k, effect: NoSchedule}, {<<: [*t, *a], key: other}]
  }
status:
  conditions: [{type: Ready, status: True}]
