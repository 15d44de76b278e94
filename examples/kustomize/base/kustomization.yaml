resources:
  - web.yaml
  - budget.yaml
