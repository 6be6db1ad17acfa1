version: 1
name: a rollback returns every member to the last complete revision, and removes what the failed one added
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary }, nodes: 1 }
  - { name: eu, nodes: 1 }
steps:
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 2,
              selector: { matchLabels: { app: web } },
              template:
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:1 }] } },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec:
            {
              resourceSelectors:
                [{ apiVersion: apps/v1, kind: Deployment }, { apiVersion: v1, kind: ConfigMap }],
              revisionHistoryLimit: 0,
              rollout:
                {
                  stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } } }],
                  onFailure: Rollback,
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
  - cluster: eu
    failPods: { image: web:2 }
  - partition: hub
  - patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:2 }] } } },
      }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - heal: hub
  - cluster: lab
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec: { template: { spec: { containers: [{ name: main, image: web:2 }] } } },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - within: 16m
    expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status:
          {
            revision: 0,
            rollout: { revision: 1, state: RolledBack },
            conditions:
              [{ type: Synced, status: Unknown, reason: RolledBack }, { type: Available, status: 'True' }],
          },
      }
  - cluster: lab
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:1 }] } } },
      }
  - cluster: eu
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:1 }] } } },
      }
  - cluster: lab
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - expectEvents: { regarding: { kind: Placement, name: app }, reason: RolloutRolledBack, count: 1 }
  - expectQuiet: 1h
