apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      topologySpreadConstraints:
        - {
            maxSkew: 1,
            topologyKey: topology.kubernetes.io/zone,
            whenUnsatisfiable: DoNotSchedule,
            labelSelector: { matchLabels: { app: web } },
          }
      containers:
        - name: web
          image: example.com/web:1.4
          resources:
            requests: { cpu: 250m, memory: 256Mi }
