version: 1
name: objects that replaced our copies behind a lagging watch are left alone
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
    lagWatch: 1m
  - cluster: eu
    delete:
      [
        { apiVersion: v1, kind: ConfigMap, metadata: { name: a } },
        { apiVersion: v1, kind: ConfigMap, metadata: { name: b } },
      ]
  - cluster: eu
    manager: local
    apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: mine } }
  - cluster: eu
    manager: local
    apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: mine } }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: new } }
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'False', reason: Conflict }] },
      }
  - expectQuiet: 5m
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: mine } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: mine } }
