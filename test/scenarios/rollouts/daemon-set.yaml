version: 1
name: a stage waits for a DaemonSet to be updated and ready
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary } }
  - { name: eu }
steps:
  - apply:
      - {
          apiVersion: apps/v1,
          kind: DaemonSet,
          metadata: { name: agent },
          spec:
            {
              selector: { matchLabels: { app: web } },
              template:
                {
                  metadata: { labels: { app: web } },
                  spec: { containers: [{ name: main, image: agent:1 }] },
                },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec:
            {
              resourceSelectors: [{ apiVersion: apps/v1, kind: DaemonSet }],
              rollout: { stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } } }] },
            },
        }
  - wait: 1m
  - cluster: eu
    expectAbsent: { apiVersion: apps/v1, kind: DaemonSet, metadata: { name: agent } }
  - cluster: lab
    subresource: status
    patch:
      {
        apiVersion: apps/v1,
        kind: DaemonSet,
        metadata: { name: agent },
        status:
          { observedGeneration: 1, desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 1 },
      }
  - wait: 1m
  - cluster: eu
    expectAbsent: { apiVersion: apps/v1, kind: DaemonSet, metadata: { name: agent } }
  - cluster: lab
    subresource: status
    patch:
      {
        apiVersion: apps/v1,
        kind: DaemonSet,
        metadata: { name: agent },
        status: { updatedNumberScheduled: 2 },
      }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: DaemonSet, metadata: { name: agent } }
