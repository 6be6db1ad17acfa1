version: 1
name: mirrorStatus stops on a hub that runs workloads
clusters:
  - { name: hub, nodes: 1 }
  - { name: eu, nodes: 1 }
  - { name: us, nodes: 1 }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 2
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
          replicas: { mode: Duplicate }
          mirrorStatus: true
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: StatusMirrored, status: 'False', reason: HubRunsWorkloads }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: Available, status: 'True' }] }
  - cluster: hub
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, status: { readyReplicas: 2 } }
  - expectQuiet: 30m
