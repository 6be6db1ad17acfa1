version: 1
name: a stage waits for a suspended member, with no deadline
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
              rollout: { stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } } }] },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Complete } },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { suspend: { matchLabels: { ring: canary } } },
      }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
  - wait: 1h
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, stage: canary, state: Progressing } },
      }
  - cluster: lab
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { suspend: null },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, state: Complete } },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
