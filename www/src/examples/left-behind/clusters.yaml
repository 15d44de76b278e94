# The policy's key was example.com/down. Nothing
# removes that taint now, even after recovery.
# Try listing both keys in the policy.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec:
  syncMode: Push
  taints:
    - { key: example.com/down, effect: NoSchedule }
status:
  conditions:
    - { type: Ready, status: "False" }
