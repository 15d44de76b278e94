# run: place
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: web }
spec:
  placement:
    clusterTolerations:
      - { key: freeze, effect: NoSchedule, tolerationSeconds: 0 }
