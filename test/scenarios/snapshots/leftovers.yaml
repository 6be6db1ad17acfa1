version: 1
name: what a crash left of a revision is replaced, not reused
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: { apiVersion: v1, kind: Secret, metadata: { name: login }, data: { password: b25l } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: Secret }
  - cluster: eu
    expect: { apiVersion: v1, kind: Secret, metadata: { name: login }, data: { password: b25l } }
  - crash: { afterWrites: 1 }
  - apply: { apiVersion: v1, kind: Secret, metadata: { name: login }, data: { password: dHdv } }
  - wait: 90ms
  - name: hold the restarted controller back
    partition: hub
  - expectCount: { apiVersion: v1, kind: Secret, labelSelector: fleetwright.dev/snapshot-index=1, count: 1 }
  - expectAbsent:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: PlacementSnapshot,
        metadata: { name: app-resource-snapshot-1 },
      }
  - apply: { apiVersion: v1, kind: Secret, metadata: { name: login }, data: { password: c2l4 } }
  - heal: hub
  - cluster: eu
    expect: { apiVersion: v1, kind: Secret, metadata: { name: login }, data: { password: c2l4 } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { revision: 1 }
  - expectCount: { apiVersion: v1, kind: Secret, labelSelector: fleetwright.dev/snapshot-index=1, count: 1 }
  - expectQuiet: 10m
