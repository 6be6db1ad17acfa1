version: 1
name: the minimum of a repaired member takes nothing from one within its grace period
invariants: [nothing-moves-in-grace, replicas-sum]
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
            preferences:
              eu:
                weight: 5
                minReplicas: 1
              us:
                weight: 2
  - failRequests:
      kind: Deployment
      status: 403
      times: 1000
    cluster: eu
  - wait: 6m
  - partition: us
