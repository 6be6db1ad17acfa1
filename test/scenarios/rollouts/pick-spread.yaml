version: 1
name: picks are spread over a label, and stay when a better spread becomes possible
clusters:
  - { name: hub }
  - { name: a1, labels: { region: a } }
  - { name: a2, labels: { region: a } }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec:
            {
              resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }],
              pick: { count: 2, spreadBy: region },
            },
        }
  - cluster: a1
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - cluster: a2
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - join: { name: b, labels: { region: b } }
  - join: { name: a3, labels: { region: a } }
  - crash: now
  - wait: 10m
  - cluster: b
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { pick: { count: 3 } },
      }
  - cluster: b
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - cluster: a3
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { pick: { count: 2 } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { syncedClusters: 2/2, clusters: [{ name: b }] },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { pick: { count: 5 } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Scheduled, status: 'False', reason: NotEnoughMembers }] },
      }
  - cluster: a3
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
