# The key in the policy paging has two slashes.
# Karmada then refuses the whole update, so the
# sound policy's taint is lost with it.
# Try example.com/on-call as the key.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "False" }
