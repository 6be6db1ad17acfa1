version: 1
name: a drained pick stays until there is a replacement, and that is available
clusters:
  - { name: hub }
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
          spec: { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }], pick: { count: 1 } },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Available, status: 'True' }] },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        spec: { drain: true },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Drained, status: 'False', reason: CannotMove }] },
      }
  - join: { name: us }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Drained, status: Unknown, reason: Moving }] },
      }
  - cluster: us
    expect:
      {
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
  - wait: 10m
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - cluster: us
    addNode: node-0
  - cluster: eu
    expectAbsent: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Drained, status: 'True' }] },
      }
