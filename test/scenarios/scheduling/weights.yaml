version: 1
name: replicas follow weights, within limits
clusters:
  - name: hub
  - { name: eu }
  - { name: us }
  - { name: ap }
  - { name: sa }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 12
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
          replicas:
            mode: Divide
            preferences:
              eu: { weight: 3 }
              us: { weight: 1 }
              ap: { weight: 9, maxReplicas: 4 }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 6 } }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - cluster: ap
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 4 } }
  - cluster: sa
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      spec: { replicas: { preferences: { sa: { weight: 0, minReplicas: 4 } } } }
  - cluster: sa
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 4 } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: Available, status: 'Unknown' }] }
  - expectEvents: { regarding: { kind: Placement, name: web }, type: Warning, count: 0 }
  - expectQuiet: 30m
