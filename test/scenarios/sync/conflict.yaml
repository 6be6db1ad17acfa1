version: 1
name: a foreign object is reported, and is neither written nor deleted
clusters:
  - name: hub
  - name: eu
steps:
  - cluster: eu
    manager: local
    apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: mine } }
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
        status: { conditions: [{ type: Synced, status: 'False', reason: Conflict }] },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: v } }
  - crash: now
  - expectQuiet: 5m
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: mine } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }
