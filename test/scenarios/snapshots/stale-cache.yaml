version: 1
name: a cache that replays A, B, A after a restart rolls no member back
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
  - wait: 1m
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
  - wait: 10s
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - staleReads: 40s
  - crash: now
  - wait: 2m
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { revision: 2 }
  - expectCount: { apiVersion: fleetwright.dev/v1alpha1, kind: PlacementSnapshot, count: 3 }
  - expectQuiet: 10m
