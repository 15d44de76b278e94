namespace: shop
resources:
  - ../../base
replicas:
  - { name: web, count: 3 }
images:
  - { name: example.com/web, newTag: "1.3" }
