version: 1
name: A canary that refuses a displaced member's share is still asked for it
invariants: [converges, status-is-true]
seed: 1
clusters:
  - name: hub
  - name: eu
    labels:
      env: prod
      region: eu
  - name: us
    labels:
      env: prod
controllers: [placement]
steps:
  - apply:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          replicas:
            mode: Divide
  - failRequests:
      kind: Deployment
      status: 403
      times: 1000
    cluster: us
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
                image: web:3
  - wait: 6m
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        rollout:
          stages:
            - name: canary
              clusterSelector:
                matchLabels:
                  region: eu
  - failRequests:
      kind: Deployment
      status: 403
      times: 1000
    cluster: eu
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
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
                image: web:3
  - wait: 4m
