version: 1
name: A member that cannot be read under a new plan is not synced until it can
invariants: [records-are-exact]
seed: 1
clusters:
  - name: hub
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
  - wait: 6m
  - failRequests:
      kind: Deployment
      status: 500
      times: 1
    cluster: us
  - crash: now
  - join:
      name: ap
  - failRequests:
      kind: Deployment
      status: 500
      times: 3
    cluster: us
  - wait: 30s
