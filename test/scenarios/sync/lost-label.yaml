version: 1
name: a copy that lost its label is removed although it was never repaired
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: v } }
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
  - partition: eu
  - cluster: eu
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: a, labels: null } }
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'False', reason: Unreachable }] },
      }
  - crash: now
  - heal: eu
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - cluster: eu
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b, labels: null } }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }
