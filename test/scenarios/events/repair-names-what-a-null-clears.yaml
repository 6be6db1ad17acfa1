version: 1
name: a repair names a member's value that a null in the copy clears
invariants: [events-are-true, stays-quiet]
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
          overrides:
            - target: { kind: Deployment }
              patch:
                - { op: add, path: /spec/template/spec/nodeSelector, value: null }
                - { op: add, path: /spec/minReadySeconds, value: null }
  - wait: 10s
  - name: a null alone is no cause for a write
    cluster: eu
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        minReadySeconds: 5
        template:
          spec:
            nodeSelector:
              zone: a
  - expectQuiet: 1m
  - cluster: eu
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 7
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 1
        minReadySeconds: null
        template:
          spec:
            nodeSelector: null
  - cluster: eu
    expectEvents:
      regarding: { kind: Deployment, name: web }
      reason: DriftRepaired
      count: 1
