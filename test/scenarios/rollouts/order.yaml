version: 1
name: a member is in the first stage that selects it, and members in no stage come last, from the first revision on
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary, env: prod } }
  - { name: eu, labels: { env: prod } }
  - { name: us }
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
              rollout:
                {
                  stages:
                    [
                      { name: canary, clusterSelector: { matchLabels: { ring: canary } }, soak: 10m },
                      { name: prod, clusterSelector: { matchLabels: { env: prod } }, soak: 10m },
                    ],
                },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, stage: canary, state: Soaking } },
      }
  - cluster: lab
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status:
          {
            syncedClusters: 1/3,
            clusters: [{ name: eu, state: Progressing, reason: AwaitingTurn, revision: null }],
            conditions: [{ type: Synced, status: Unknown }, { type: Available, status: Unknown }],
          },
      }
  - wait: 9m50s
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - within: 20s
    expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { stage: prod, state: Soaking } },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - wait: 9m50s
  - cluster: us
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - within: 20s
    expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Complete } },
      }
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expectEvents: { regarding: { kind: Placement, name: app }, type: Warning, count: 0 }
  - expectQuiet: 1h
