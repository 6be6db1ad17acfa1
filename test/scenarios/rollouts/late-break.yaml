version: 1
name: a canary that breaks while the approval is awaited keeps the revision from production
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
              resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }],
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
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:2 }] } } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, stage: prod, state: AwaitingApproval } },
      }
  - cluster: lab
    failPods: { image: web:2 }
  - wait: 1h
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { rollout: { approved: { prod: 1 } } },
      }
  - within: 16m
    expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { stage: canary, state: Halted } },
      }
  - cluster: eu
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:1 }] } } },
      }
