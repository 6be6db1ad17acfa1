version: 1
name: a ReplicaSet is divided by capacity and summed
clusters:
  - name: hub
  - { name: eu, nodes: 1, podsPerNode: 2 }
  - { name: us, nodes: 2, podsPerNode: 5 }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: ReplicaSet
        metadata: { name: web }
        spec:
          replicas: 8
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: ReplicaSet }]
          replicas: { mode: Divide }
          mirrorStatus: true
  - cluster: us
    expect: { apiVersion: apps/v1, kind: ReplicaSet, metadata: { name: web }, status: { readyReplicas: 6 } }
  - expect:
      {
        apiVersion: apps/v1,
        kind: ReplicaSet,
        metadata: { name: web },
        status: { observedGeneration: 1, readyReplicas: 8 },
      }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: Available, status: 'True' }] }
  - expectQuiet: 30m
