# target: Cluster heron +fleet.example/freeze:NoSchedule +fleet.example/outage:NoExecute +cluster.karmada.io/not-ready:NoSchedule
# finding: warning missing-separator
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: heron}
spec:
  syncMode: Push
status:
  conditions: [{type: Ready, status: "False"}]
---
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: freeze
spec:
  addOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["False", "Unknown"]}
  removeOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["True"]}
  taints:
  - {key: fleet.example/freeze, effect: NoSchedule}
...
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata:
  name: outage
spec:
  addOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["False", "Unknown"]}
  removeOnConditions:
  - {conditionType: Ready, operator: In, statusValues: ["True"]}
  taints:
  - {key: fleet.example/outage, effect: NoExecute}
