kubectl taint nodes worker gpu=true:NoSchedule
