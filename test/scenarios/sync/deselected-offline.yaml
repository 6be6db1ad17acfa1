version: 1
name: a member that is deselected while offline is emptied on its return
clusters:
  - name: hub
  - { name: eu, labels: { env: prod } }
  - { name: us, labels: { env: prod } }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }],
              clusterSelector: { matchLabels: { env: prod } },
            },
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
    relabel: {}
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { clusters: [{ name: eu, state: Pending }] },
      }
  - crash: now
  - expectQuiet: 5m
  - heal: eu
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
