version: 1
name: a bad value shows in the status, and changes nothing on members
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
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { approved: { prd: 1 } } },
      }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '2' } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Snapshotted, status: 'False', reason: InvalidSpec }] },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { approved: null, stages: [{ name: a }, { name: a }] } },
      }
  - wait: 1m
  - optional: true
    patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { pick: { count: -1 } },
      }
  - optional: true
    patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { stages: [{ name: a, maxConcurrent: 0 }] } },
      }
  - optional: true
    patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { stages: [{ name: a, maxConcurrent: 0% }] } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { pick: null, rollout: { stages: [{ name: a, maxConcurrent: null }] } },
      }
  - cluster: lab
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
