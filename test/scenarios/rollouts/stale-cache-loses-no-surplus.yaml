version: 1
name: a stale cache of a draining member shows no loss of readiness
invariants: [ readiness-is-true, stays-quiet ]
seed: 1728715535
clusters:
  - name: hub
  - name: lab
  - name: eu
  - name: us
controllers: [ placement ]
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
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
          replicas:
            mode: Divide
  - wait: 11s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        observedGeneration: 99
        replicas: 2
        updatedReplicas: 2
        readyReplicas: 2
    cluster: lab
    subresource: status
  - wait: 11s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        observedGeneration: 99
        replicas: 2
        updatedReplicas: 2
        readyReplicas: 2
    cluster: eu
    subresource: status
  - wait: 11s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        observedGeneration: 99
        replicas: 2
        updatedReplicas: 2
        readyReplicas: 2
    cluster: us
    subresource: status
  - wait: 11s
  - wait: 11s
  - wait: 11s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec:
        drain: true
  - wait: 1s
  - failRequests:
      status: 0
      times: 1
      applied: true
    cluster: us
  - staleReads: 3m
    cluster: lab
  - crash: now
  - relabel: {}
    afterRequests: 1000
    cluster: us
