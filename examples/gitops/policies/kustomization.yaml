resources:
  - dns.yaml
  - outage.yaml
