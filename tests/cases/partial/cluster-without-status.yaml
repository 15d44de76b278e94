# target: Cluster (unnamed) fleet.example/reserved:NoSchedule
# finding: info part-missing
spec:
  apiEndpoint: https://snipe.example:6443
  secretRef:
    name: snipe
    namespace: karmada-cluster
  syncMode: Push
  taints:
  - effect: NoSchedule
    key: fleet.example/reserved
