version: 1
name: a copy is kept when its source was annotated and deleted while the member was down
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - partition: eu
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, annotations: { fleetwright.dev/keep: 'true' } }
  - wait: 10s
  - delete:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
      - &b { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }
  - wait: 10s
  - crash: now
  - heal: eu
  - cluster: eu
    expectAbsent: *b
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, deletionTimestamp: null, labels: { fleetwright.dev/placed-by: null } }
  - expect: *synced
