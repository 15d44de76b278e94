# target: Cluster heron
# target: Cluster ibis
# finding: warning missing-separator
apiVersion: cluster.karmada.io/v1alpha1kind: Clustermetadata: {name: heron}spec:  syncMode: Pushstatus:  conditions: [{type: Ready, status: "True"}]---apiVersion: cluster.karmada.io/v1alpha1kind: Clustermetadata: {name: ibis}spec:  syncMode: Pushstatus:  conditions: [{type: Ready, status: "True"}]