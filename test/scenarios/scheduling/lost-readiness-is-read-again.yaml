version: 1
name: A loss of readiness is reported although the first reads that would confirm it fail
invariants: [readiness-is-true]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          selector:
            matchLabels: { app: web }
          template:
            metadata:
              labels: { app: web }
            spec:
              containers:
                - { name: web, image: 'web:1' }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
  - wait: 2s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1 }
    cluster: eu
    subresource: status
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - { type: Available, status: 'True' }
  - failRequests: { kind: Deployment, times: 4, status: 502 }
    cluster: eu
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { readyReplicas: 0 }
    cluster: eu
    subresource: status
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - { type: Available, status: 'False', reason: ReadinessLost }
