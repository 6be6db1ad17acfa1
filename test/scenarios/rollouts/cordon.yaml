version: 1
name: a cordoned member gets new revisions, but no new placement and no further replica
clusters:
  - { name: hub }
  - { name: eu, nodes: 2 }
  - { name: us, nodes: 2 }
steps:
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 4,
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
            { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }], replicas: { mode: Divide } },
        }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        spec: { cordon: true },
      }
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 8,
              selector: { matchLabels: { app: web } },
              template:
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:2 }] } },
            },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: new },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 6 } }
  - cluster: eu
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
              { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:2 }] } },
          },
      }
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { replicas: { mode: Duplicate } },
      }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 8 } }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - cluster: eu
    delete: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        spec: { cordon: false },
      }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 8 } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
