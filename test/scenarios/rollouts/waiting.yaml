version: 1
name: until its turn a member keeps its revision, with repairs and with what the new one drops
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary } }
  - { name: eu }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: old }, data: { v: '1' } }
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
  - partition: hub
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: old } }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: new }, data: { v: '2' } }
  - heal: hub
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, stage: prod, state: AwaitingApproval } },
      }
  - cluster: lab
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: old } }
  - cluster: eu
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: drift } }
  - cluster: eu
    delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: old } }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: old }, data: { v: '1' } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: new } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { clusters: [{ name: eu, state: Synced, revision: 0 }, { name: lab, revision: 1 }] },
      }
  - name: an approval is for one revision
    patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { approved: { prod: 2 } } },
      }
  - wait: 10m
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
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: new }, data: { v: '2' } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: old } }
