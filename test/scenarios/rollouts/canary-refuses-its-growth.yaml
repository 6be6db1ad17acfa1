version: 1
name: a canary that refuses its share of a higher count stays Failed after another member has lost its share
clusters:
  - name: hub
  - name: ap
  - name: eu
  - name: us
    labels:
      ring: canary
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 3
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
          replicas:
            mode: Divide
  - wait: 1s
  - cluster: eu
    failRequests:
      verb: patch
      kind: Deployment
      status: 403
      times: 1000
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 6
        minReadySeconds: 5
  - wait: 6m
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: app
      spec:
        rollout:
          stages:
            - name: canary
              clusterSelector:
                matchLabels:
                  ring: canary
            - name: prod
              approval: true
  - cluster: us
    failRequests:
      verb: patch
      kind: Deployment
      status: 403
      times: 1000
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 12
  - wait: 2m
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: app
      status:
        clusters:
          - name: us
            state: Failed
