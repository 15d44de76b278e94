# Try setting Ready to "True".
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: virginia
  labels: { env: prod }
spec:
  syncMode: Push
status:
  conditions:
    - type: Ready
      status: "False"
---
# Healthy again, and still tainted from its outage.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: frankfurt
  labels: { env: prod }
spec:
  syncMode: Push
  taints:
    - key: example.com/outage
      effect: NoExecute
status:
  conditions:
    - type: Ready
      status: "True"
---
# Unreachable, but the policy targets only prod.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: oslo
  labels: { env: staging }
spec:
  syncMode: Pull
status:
  conditions:
    - type: Ready
      status: Unknown
---
# No policy manages a taint that was set by hand.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: mumbai
  labels: { env: prod }
spec:
  syncMode: Push
  taints:
    - key: example.com/freeze
      value: release
      effect: NoSchedule
status:
  conditions:
    - type: Ready
      status: "True"
---
# Kubernetes taints nodes by their conditions.
apiVersion: v1
kind: Node
metadata:
  name: worker-1
status:
  conditions:
    - type: Ready
      status: "True"
    - type: DiskPressure
      status: "True"
