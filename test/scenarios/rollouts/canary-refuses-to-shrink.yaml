version: 1
name: a canary that refuses a smaller share stays Failed while the others await their first revision
clusters:
  - name: hub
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
          replicas: 4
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
          rollout:
            stages:
              - name: canary
                clusterSelector:
                  matchLabels:
                    ring: canary
              - name: prod
                approval: true
  - wait: 1s
  - cluster: us
    failRequests:
      verb: patch
      kind: Deployment
      status: 403
      times: 1000
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: app
      spec:
        replicas:
          preferences:
            eu:
              weight: 1
            us:
              weight: 1
              maxReplicas: 1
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
