version: 1
name: a member behind a failing gateway fails over, and a second name for the hub gets no share
clusters:
  - name: hub
  - name: eu
  - name: us
  - name: twin
steps:
  - { partition: twin, leadsTo: hub }
  - wait: 10s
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
          whenExists: Adopt
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } }
    within: 5s
  - { partition: eu, as: gateway }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status:
        clusters:
          - name: eu
            state: Unreachable
            message: "the member does not answer: a gateway answers with status 503 in the server's place"
          - { name: twin, reason: DuplicateCluster, mayHoldCopies: null }
  - expectQuiet: 4m
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 6 } }
  - heal: eu
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: web } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: web } }
  - expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 6 } }
