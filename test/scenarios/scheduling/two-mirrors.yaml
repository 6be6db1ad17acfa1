version: 1
name: Of two placements that mirror a status to one object, the older does until it goes
invariants: [converges, records-are-exact, status-is-true]
clusters:
  - name: hub
  - name: eu
    labels: { region: eu }
  - name: us
    labels: { region: us }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 3
          selector:
            matchLabels: { app: web }
          template:
            metadata:
              labels: { app: web }
            spec:
              containers:
                - { name: web, image: 'web:1' }
      - &eu
        apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: eu }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
          clusterSelector:
            matchLabels: { region: eu }
          mirrorStatus: true
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: us }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
          clusterSelector:
            matchLabels: { region: us }
          mirrorStatus: true
  - wait: 1s
  - patch: &threeRun
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { replicas: 3 }
    cluster: eu
    subresource: status
  - patch: &oneRuns
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { replicas: 1 }
    cluster: us
    subresource: status
  - wait: 1m
  - expect: *threeRun
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: us }
      status:
        conditions:
          - { type: StatusMirrored, status: 'False', reason: MirroredByAnother }
  - delete: *eu
  - expect: *oneRuns
