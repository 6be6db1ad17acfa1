version: 1
name: an Orphan that has waited in vain for an heir takes its marks off
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &map { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
      - &old
        apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: old }
        spec: { whenDeleted: Orphan, resourceSelectors: &maps [{ apiVersion: v1, kind: ConfigMap }] }
  - { cluster: eu, expect: *map }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: heir }
      spec: { revision: 7, resourceSelectors: *maps }
  - delete: *old
  - { expectAbsent: *old, within: 35s }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a, labels: null } }
