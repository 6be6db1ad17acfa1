version: 1
name: replacements that become ready one by one are no loss of readiness
seed: 2
clusters:
  - { name: hub }
  - { name: lab, nodes: 1 }
  - { name: eu, nodes: 1 }
  - { name: us, nodes: 1 }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 6
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: main, image: web:1 }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
          replicas: { mode: Divide }
  - wait: 1m
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: us }
      spec: { drain: true }
  - wait: 1m
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - expectEvents: { regarding: { kind: Placement, name: web }, type: Warning, count: 0 }
