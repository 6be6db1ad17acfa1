version: 1
name: a copy waits for an heir that names an unknown kind
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - &s { apiVersion: v1, kind: ServiceAccount, metadata: { name: s } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: ConfigMap }
            - { apiVersion: v1, kind: ServiceAccount }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    manager: local
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, annotations: { local/first: 'yes' } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
          - { apiVersion: example.com/v1, kind: Widget }
  - delete: &p { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: *s
  - wait: 1m
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, reason: HandingOver }] }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - expectAbsent: *p
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, deletionTimestamp: null, annotations: { local/first: 'yes' } }
