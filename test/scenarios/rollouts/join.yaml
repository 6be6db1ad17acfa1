version: 1
name: a member that joins gets the newest revision that has passed its stage
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary } }
  - { name: eu }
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
                      { name: canary, clusterSelector: { matchLabels: { ring: canary } } },
                      { name: prod, approval: true },
                    ],
                  approved: { prod: 0 },
                },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Complete } },
      }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, stage: prod, state: AwaitingApproval } },
      }
  - join: { name: lab2, labels: { ring: canary } }
  - join: { name: us }
  - cluster: lab2
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, stage: prod, state: AwaitingApproval } },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { approved: { prod: 1 } } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, state: Complete } },
      }
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
