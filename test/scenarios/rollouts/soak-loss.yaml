version: 1
name: a canary that breaks in its soak starts it again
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
                { stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } }, soak: 10m }] },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { state: Soaking } },
      }
  - wait: 5m
  - cluster: lab
    stopNode: node-0
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { stage: canary, state: Progressing } },
      }
  - cluster: lab
    startNode: node-0
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { state: Soaking } },
      }
  - wait: 9m50s
  - cluster: eu
    expectAbsent: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Complete } },
      }
