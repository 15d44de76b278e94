# run: explain pod/report
{kind: Pod, metadata: {name: report, namespace: billing}, spec: {}}
---
{kind: Pod, metadata: {name: report, namespace: shop}, spec: {}}
