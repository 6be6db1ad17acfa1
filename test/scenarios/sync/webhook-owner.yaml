version: 1
name: two placements do not fight over a copy whose owner mark a webhook removes
clusters:
  - name: hub
  - name: eu
steps:
  - cluster: eu
    mutate: { kind: ConfigMap, patch: { metadata: { annotations: { fleetwright.dev/placed-by: null } } } }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }], whenExists: Adopt },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - apply:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: q },
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }], whenExists: Adopt },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: q },
        status: { conditions: [{ type: Synced, status: 'False', reason: Conflict }] },
      }
  - expectQuiet: 5m
