taints:
- {key: gpu, effect: NoSchedule}
