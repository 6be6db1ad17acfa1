version: 1
name: A member that is full under preferences that leave no place is reported
invariants: [readiness-is-true]
seed: 1
clusters:
  - name: hub
  - name: us
    nodes: 2
    podsPerNode: 1
controllers: [placement]
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 7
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
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
        replicas:
          mode: Divide
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
        replicas:
          mode: Divide
          preferences:
            us:
              weight: 2
              maxReplicas: 0
    afterRequests: 1000
