version: 1
name: a member that could not be read returns just as another loses readiness
invariants: [readiness-is-true]
seed: 1
clusters:
  - name: hub
  - name: lab
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 6
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: web:1
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          replicas:
            mode: Divide
  - wait: 2s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        observedGeneration: 99
        replicas: 6
        readyReplicas: 6
    cluster: lab
    subresource: status
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        observedGeneration: 99
        replicas: 6
        updatedReplicas: 6
        readyReplicas: 6
    cluster: eu
    subresource: status
  - failRequests:
      kind: Deployment
      status: 403
      times: 1000
    cluster: lab
  - crash: now
  - wait: 6m
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec:
        drain: true
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        readyReplicas: 0
    cluster: eu
    subresource: status
