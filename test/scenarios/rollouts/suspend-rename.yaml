version: 1
name: a deleted placement hands nothing over on a member that it has suspended
clusters:
  - { name: hub }
  - { name: eu, labels: { region: eu } }
  - { name: us }
steps:
  - apply:
      - &app { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { mode: normal } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: old }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - { cluster: eu, expect: *app }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: old },
        spec: { suspend: { matchLabels: { region: eu } } },
      }
  - wait: 1s
  - cluster: eu
    patch: &hotfix { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { mode: hotfix } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: new }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - delete: &old { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: old } }
  - wait: 2m
  - { cluster: eu, expect: *hotfix }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: old },
        spec: { suspend: null },
      }
  - { cluster: eu, expect: *app }
  - expectAbsent: *old
