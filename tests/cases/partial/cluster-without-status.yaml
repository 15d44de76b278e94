# target: Cluster (unnamed) fleet.example/reserved:NoSchedule
# finding: info excerpt
spec:
  apiEndpoint: https://snipe.example:6443
  secretRef:
    name: snipe
    namespace: karmada-cluster
  syncMode: Push
  taints:
  - effect: NoSchedule
    key: fleet.example/reserved
