version: 1
name: a copy whose label a webhook removes is still updated and deleted
clusters:
  - name: hub
  - name: eu
steps:
  - cluster: eu
    mutate: { kind: ConfigMap, patch: { metadata: { labels: null } } }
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
  - expectQuiet: 5m
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: new } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: new } }
  - expectQuiet: 5m
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
