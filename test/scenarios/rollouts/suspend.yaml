version: 1
name: a suspended member keeps its hotfix and its share, and holds up a deletion
clusters:
  - { name: hub }
  - { name: eu, labels: { region: eu }, nodes: 2 }
  - { name: us, nodes: 2 }
steps:
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 6,
              selector: { matchLabels: { app: web } },
              template:
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:1 }] } },
            },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec:
            {
              resourceSelectors:
                [{ apiVersion: apps/v1, kind: Deployment }, { apiVersion: v1, kind: ConfigMap }],
              replicas: { mode: Divide },
            },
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
        kind: Placement,
        metadata: { name: app },
        spec: { suspend: { matchLabels: { region: eu } } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status:
          {
            clusters: [{ name: eu, state: Suspended, revision: 0 }],
            conditions: [{ type: Synced, status: Unknown, reason: Suspended }],
          },
      }
  - cluster: eu
    patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { template: { spec: { containers: [{ name: main, image: web:hotfix }] } } },
      }
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 4 } }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 1 } }
  - patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 10 } }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 7 } }
  - partition: eu
  - wait: 10m
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 7 } }
  - heal: eu
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: app } }
  - cluster: us
    expectAbsent: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - wait: 10m
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec: { template: { spec: { containers: [{ name: main, image: web:hotfix }] } } },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } }
  - expectEvents: { regarding: { kind: Placement, name: app }, type: Warning, count: 0 }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { suspend: null },
      }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: app } }
  - cluster: eu
    expectAbsent: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
