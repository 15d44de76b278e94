# run: place
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: web }
spec:
  placement:
    clusterTolerations:
      - { key: sick, effect: NoExecute, tolerationSeconds: 9999999999 }
