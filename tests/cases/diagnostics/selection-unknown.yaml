# run: place
taints: []
---
nodeSelector: {pool: gpu}
