version: 1
name: a deleted copy that is made again is announced, although a webhook makes it look edited
clusters: [{ name: hub }, { name: eu }]
steps:
  - cluster: eu
    mutate:
      kind: ConfigMap
      patch: { metadata: { annotations: { fleetwright.dev/placed-digest: spoilt } } }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: app }] }
  - wait: 2s
  - cluster: eu
    delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - cluster: eu
    expectEvents: { regarding: { kind: ConfigMap, name: app }, reason: DriftRepaired, count: 1 }
