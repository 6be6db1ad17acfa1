version: 1
name: a bad image reaches only as many members as may be unavailable, and its fix reaches those first
clusters:
  - { name: hub }
  - { name: a, nodes: 1 }
  - { name: b, nodes: 1 }
  - { name: c, nodes: 1 }
  - { name: d, nodes: 1 }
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
              rollout: { stages: [{ name: all, maxConcurrent: 25% }], deadline: 5m },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Complete } },
      }
  - cluster: b
    failPods: { image: web:2 }
  - patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:2 }] } } },
      }
  - wait: 4m50s
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { state: Progressing } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 1, stage: all, state: Halted } },
      }
  - expectQuiet: 1h
  - expectEvents: { regarding: { kind: Placement, name: app }, type: Warning, count: 1 }
  - cluster: a
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:2 }] } } },
      }
  - cluster: b
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:2 }] } } },
      }
  - cluster: c
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:1 }] } } },
      }
  - cluster: d
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:1 }] } } },
      }
  - cluster: b
    failPods: { image: web:3 }
  - patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:3 }] } } },
      }
  - within: 6m
    expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 2, state: Halted } },
      }
  - cluster: b
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:3 }] } } },
      }
  - cluster: a
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:2 }] } } },
      }
  - expectEvents: { regarding: { kind: Placement, name: app }, type: Warning, count: 2 }
  - patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:4 }] } } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 3, state: Complete } },
      }
  - cluster: d
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:4 }] } } },
      }
