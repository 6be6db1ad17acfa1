version: 1
name: The last member that could take over is still asked for the share that it refuses
invariants: [converges, replicas-sum]
seed: 1
clusters:
  - name: hub
  - name: eu
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 5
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
  - failRequests:
      verb: patch
      kind: Deployment
      status: 403
      times: 1000
    cluster: eu
  - crash: now
  - failRequests:
      kind: Deployment
      status: 403
      times: 1000
    cluster: us
  - wait: 6m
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
            eu:
              weight: 2
              maxReplicas: 4
            us:
              weight: 2
              minReplicas: 2
  - wait: 12m
