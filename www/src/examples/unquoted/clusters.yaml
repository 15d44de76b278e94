# The policy's False has no quotes, so YAML reads a
# boolean, and the API server refuses the policy.
# The result takes it as quoted. Try the fix.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "False" }
