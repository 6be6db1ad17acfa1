version: 1
name: a revision whose primary part was deleted is made again under a new number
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
  - delete:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: PlacementSnapshot,
        metadata: { name: app-resource-snapshot-0 },
      }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { revision: 1 }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - expectQuiet: 10m
