version: 1
name: a headless Service that was let go is adopted as it is
invariants: [members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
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
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Service
            name: web
          - apiVersion: apps/v1
            kind: Deployment
            name: web
        whenExists: Adopt
  - apply:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports:
          - name: http
            port: 80
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        rollout:
          deadline: 30s
          onFailure: Rollback
  - delete:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
  - apply:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        clusterIP: None
  - patch:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        annotations:
          fleetwright.dev/keep: 'true'
    afterRequests: 1000
  - delete:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
    afterRequests: 1000
