version: 1
name: a refused write shows in status, holds up nothing, and is retried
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
  - cluster: eu
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, immutable: true }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: new } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: new } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'False', reason: WriteRefused }] },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: new } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
  - cluster: eu
    delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: new } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
