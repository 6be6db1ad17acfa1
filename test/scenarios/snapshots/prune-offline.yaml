version: 1
name: pruning spares the revision that an offline member still runs
clusters: [{ name: hub }, { name: eu }, { name: us }]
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
      spec: { revisionHistoryLimit: 0 }
  - partition: us
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - crash: now
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: c } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: c } }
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
  - heal: us
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: c } }
  - expectCount: { apiVersion: fleetwright.dev/v1alpha1, kind: PlacementSnapshot, count: 1 }
