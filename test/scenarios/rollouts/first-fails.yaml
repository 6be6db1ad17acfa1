version: 1
name: a first revision has nothing to roll back to, and deletes nothing
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary }, nodes: 1 }
  - { name: eu, nodes: 1 }
steps:
  - cluster: lab
    failPods: { image: web:1 }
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
              resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }],
              rollout:
                {
                  stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } } }],
                  onFailure: Rollback,
                },
            },
        }
  - within: 16m
    expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Halted } },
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
    expectAbsent: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
