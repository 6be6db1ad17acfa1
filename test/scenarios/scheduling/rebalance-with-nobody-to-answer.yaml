version: 1
name: a rebalance moves nothing between members that do not answer
invariants:
  - nothing-moves-in-grace
clusters:
  - name: hub
  - name: eu
    labels:
      env: prod
  - name: us
    labels:
      env: prod
  - name: ap
    labels:
      env: prod
controllers:
  - placement
steps:
  - apply:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          replicas:
            mode: Divide
            method: Federation
  - partition: eu
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 12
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
                image: web:2
  - partition: us
    afterRequests: 1000
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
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
  - wait: 2s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        replicas:
          rebalance: true
  - partition: ap
    leadsTo: hub
  - wait: 10s
