# The policy is sound, but a stock Karmada has the
# Failover gate off, and never runs it.
# Try turning the gate on under Switches.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "False" }
