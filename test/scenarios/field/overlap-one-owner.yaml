# Of two placements that want one object, the same one owns it on every member, also on one that joins later.
version: 1
name: overlap one owner
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: z },
          spec:
            {
              resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }],
              overrides: [{ target: { kind: ConfigMap }, patch: [{ op: replace, path: /data/k, value: z }] }],
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: z },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - wait: 2s
  - apply:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: b },
        spec:
          {
            resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }],
            overrides: [{ target: { kind: ConfigMap }, patch: [{ op: replace, path: /data/k, value: b }] }],
          },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: b },
        status: { conditions: [{ type: Synced, status: 'False' }] },
      }
  - join: { name: us }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: z } }
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: z } }
