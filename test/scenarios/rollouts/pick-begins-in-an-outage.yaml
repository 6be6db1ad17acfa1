version: 1
name: A member that is picked in its outage is replaced five minutes after the pick
invariants: [settles-in-time, picks-are-filled]
seed: 1
clusters:
  - name: hub
  - name: eu
    labels:
      env: prod
  - name: us
    labels:
      env: prod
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
          replicas:
            mode: Divide
  - wait: 1s
  - partition: eu
  - wait: 4m
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        pick:
          count: 1
  - wait: 6m
