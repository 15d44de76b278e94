apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
nodeRegistration:
  taints: [{key: gpu, effect: NoSchedule}]
