version: 1
name: a placement that gets stages keeps what it runs, with its overrides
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
              revisionHistoryLimit: 0,
              overrides: [{ target: { kind: ConfigMap }, patch: [{ op: add, path: /data/v, value: first }] }],
            },
        }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: first } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec:
          {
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
        status: { rollout: { revision: 1, stage: prod, state: AwaitingApproval } },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec:
          {
            overrides: [{ target: { kind: ConfigMap }, patch: [{ op: add, path: /data/v, value: second }] }],
          },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 2, stage: prod, state: AwaitingApproval } },
      }
  - crash: now
  - cluster: eu
    delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: first } }
  - cluster: lab
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: second } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: null },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: second } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: null },
      }
