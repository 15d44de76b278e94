# Storage is down, but Ready is True, so both lists
# of the policy match, and removal wins.
# Try StorageReady in removeOnConditions.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: virginia }
spec:
  syncMode: Push
status:
  conditions:
    - { type: Ready, status: "True" }
    - { type: StorageReady, status: "False" }
