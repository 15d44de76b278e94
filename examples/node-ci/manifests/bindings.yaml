apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: { name: web, namespace: shop }
spec:
  clusters: [{ name: oslo }]
  placement:
    clusterAffinity: { clusterNames: [oslo, tokyo] }
    clusterTolerations:
      - { key: example.com/outage, operator: Exists, effect: NoExecute, tolerationSeconds: 120 }
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: { name: ledger, namespace: shop }
spec:
  clusters: [{ name: tokyo }]
  placement:
    clusterAffinity: { clusterNames: [oslo, tokyo] }
