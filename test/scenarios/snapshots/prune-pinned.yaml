version: 1
name: pruning spares a pinned revision
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec: { revision: 0, revisionHistoryLimit: 0 }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: PlacementSnapshot,
        metadata: { name: app-resource-snapshot-1 },
      }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: c } }
  - expect:
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: PlacementSnapshot,
          metadata: { name: app-resource-snapshot-0 },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: PlacementSnapshot,
          metadata: { name: app-resource-snapshot-2 },
        }
  - expectCount: { apiVersion: fleetwright.dev/v1alpha1, kind: PlacementSnapshot, count: 2 }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec: { revision: null }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: c } }
  - expectAbsent:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: PlacementSnapshot,
        metadata: { name: app-resource-snapshot-0 },
      }
