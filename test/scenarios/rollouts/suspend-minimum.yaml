version: 1
name: a suspended member keeps its share before another gets its minimum
clusters:
  - name: hub
  - { name: lab, labels: { ring: canary } }
  - { name: eu }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 4
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
          replicas: { mode: Divide, preferences: { lab: { weight: 1 }, eu: { weight: 3, minReplicas: 1 } } }
  - cluster: lab
    expect: &one { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 1 } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { suspend: { matchLabels: { ring: canary } } }
  - patch: *one
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - cluster: lab
    expect: *one
