version: 1
name: a placement says so when an uninstall stops after the snapshots
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - &a { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - delete:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: placementsnapshots.fleetwright.dev }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Snapshotted, status: 'False' }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: Unknown }] }
  - cluster: eu
    expect: *a
