version: 1
name: a copy is kept although its placement goes before the annotation arrives
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, annotations: { fleetwright.dev/keep: 'true' } }
  - delete: &p { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: *p
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, deletionTimestamp: null, labels: { fleetwright.dev/placed-by: null } }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, annotations: { fleetwright.dev/keep: 'true' } }
      data: { k: v }
  - cluster: eu
    expectEvents: { regarding: { kind: ConfigMap, name: a }, type: Normal, reason: Kept }
