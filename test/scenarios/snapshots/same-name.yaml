version: 1
name: a new placement does not inherit the revisions of an earlier one of its name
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
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
  - expectAbsent:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { revision: 0 }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - expectCount: { apiVersion: fleetwright.dev/v1alpha1, kind: PlacementSnapshot, count: 1 }
  - expectQuiet: 10m
