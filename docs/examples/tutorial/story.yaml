version: 1
name: a copy comes and goes with its source
controllers: [mirror]
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: &flags { apiVersion: v1, kind: ConfigMap, metadata: { name: flags, labels: { share: 'yes' } } }
  - { cluster: eu, expect: *flags }
  - delete: *flags
  - { cluster: eu, expectAbsent: *flags }
