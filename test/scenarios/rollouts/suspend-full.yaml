version: 1
name: a suspended member keeps its share although its pods have no room
clusters:
  - { name: hub }
  - { name: eu, labels: { region: eu }, nodes: 1, podsPerNode: 1 }
  - { name: us, nodes: 1 }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 4
          selector: { matchLabels: { app: web } }
          template:
            { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:1 }] } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: app }
        spec: { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }], replicas: { mode: Divide } }
  - cluster: eu
    expect: &two { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { suspend: { matchLabels: { region: eu } } },
      }
  - wait: 3m
  - { cluster: us, expect: *two }
