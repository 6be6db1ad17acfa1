version: 1
name: a child that carries copies of our marks is not deleted
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    manager: local
    apply:
      {
        apiVersion: v1,
        kind: ConfigMap,
        metadata:
          {
            name: child,
            labels: { fleetwright.dev/placed-by: &label 32109f38c2696737997e026dd4ff9bd2 },
            annotations:
              {
                fleetwright.dev/placed-by: Placement/default/p,
                fleetwright.dev/placed-object: &parent '/ConfigMap/default/a',
              },
          },
        data: { k: v },
      }
  - cluster: eu
    expect:
      {
        apiVersion: v1,
        kind: ConfigMap,
        metadata:
          {
            name: a,
            labels: { fleetwright.dev/placed-by: *label },
            annotations: { fleetwright.dev/placed-object: *parent },
          },
      }
  - expectQuiet: 5m
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: child } }
