version: 1
name: what an uninstall left is taken back as it is, and a field that it shares stays shared
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - cluster: eu
    manager: fleetwright
    apply: &flags
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: flags }
      data: { dark: 'on' }
  - cluster: eu
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
        annotations: { fleetwright.dev/orphaned-by: Placement/default/flags }
  - { cluster: eu, apply: *flags }
  - apply:
      - *flags
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: flags }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: flags }]
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
        annotations: { fleetwright.dev/placed-by: Placement/default/flags }
        managedFields: [{ manager: kubectl }]
