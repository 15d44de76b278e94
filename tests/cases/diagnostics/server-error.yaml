Error from server (NotFound): clusters.cluster.karmada.io "member9" not found
