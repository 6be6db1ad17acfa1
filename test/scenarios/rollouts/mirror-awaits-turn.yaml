version: 1
name: the hub's workload has no observedGeneration while no member has had its turn
clusters:
  - name: hub
  - name: eu
    nodes: 1
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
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
                - name: main
                  image: web:1
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: app
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          mirrorStatus: true
          rollout:
            stages:
              - name: prod
                approval: true
  - wait: 10s
  - expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      status:
        observedGeneration: null
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: app
      spec:
        rollout:
          approved:
            prod: 0
  - expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      status:
        observedGeneration: 1
