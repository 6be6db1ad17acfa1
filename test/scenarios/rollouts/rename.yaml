version: 1
name: a renamed placement takes its copies over stage by stage, and none is deleted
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
          metadata: { name: old },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - cluster: eu
    manager: user
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { own: kept } }
  - apply:
      {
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
                approved: {},
              },
          },
      }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: old } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, stage: prod, state: AwaitingApproval } },
      }
  - wait: 10m
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { approved: { prod: 0 } } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Complete } },
      }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: old } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1', own: kept } }
