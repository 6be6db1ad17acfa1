version: 1
name: the hub reports a generation only once every member runs it
clusters:
  - name: hub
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
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
          replicas: { mode: Divide }
          mirrorStatus: true
  - expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        status: { observedGeneration: 1, readyReplicas: 6 },
      }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { workloads: [{ name: web, status: { readyReplicas: 6 } }] }
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec: { template: { spec: { containers: [{ name: web, image: 'web:2' }] } } }
  - expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        status: { observedGeneration: 2, updatedReplicas: 6, replicas: 6 },
      }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: Available, status: 'True' }] }
  - expectEvents: { regarding: { kind: Placement, name: web }, type: Warning, count: 0 }
  - partition: eu
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec: { template: { spec: { containers: [{ name: web, image: 'web:3' }] } } }
  - cluster: us
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec: { replicas: 3, template: { spec: { containers: [{ image: 'web:3' }] } } }
  - wait: 1m
  - expect:
      { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, status: { observedGeneration: 2 } }
  - heal: eu
  - expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        status: { observedGeneration: 3, readyReplicas: 6 },
      }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: Available, status: 'True' }] }
  - expectQuiet: 30m
