version: 1
name: a hand-over has its event although a webhook makes the copy look edited
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &a { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: &spec
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
  - cluster: eu
    expect: *a
  - cluster: eu
    mutate:
      kind: ConfigMap
      patch: { metadata: { annotations: { fleetwright.dev/placed-digest: spoilt } } }
  - apply: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: q }, spec: *spec }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expectEvents: { regarding: { kind: ConfigMap, name: a }, reason: HandedOver, count: 1 }
