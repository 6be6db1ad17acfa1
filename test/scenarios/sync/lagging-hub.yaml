version: 1
name: an object that returned behind a lagging watch keeps its copy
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
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { witness: x } }
  - lagWatch: 20s
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - wait: 10s
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
  - wait: 2m
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v, witness: x } }
