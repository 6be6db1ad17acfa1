version: 1
name: a fight shows although each edit takes the marks off
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - &a { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
          whenExists: Adopt
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    manager: rival
    patch: &a-again
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, labels: null, annotations: null }
      data: { k: x }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: *a-again
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: *a-again
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: *a-again
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: *a-again
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: *a-again
  - wait: 2s
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, state: Failed, reason: Contested }] }
    within: 5s
  - cluster: eu
    expect: *a
  - expect: *synced
