apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: { name: checkout, namespace: shop }
spec:
  resource: { apiVersion: apps/v1, kind: Deployment, name: checkout }
  clusters: [{ name: virginia }]
  placement:
    clusterTolerations:
      - key: example.com/repair
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 9999999999
