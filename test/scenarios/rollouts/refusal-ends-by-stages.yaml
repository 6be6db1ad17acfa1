version: 1
name: a member's refusal is forgotten once it accepts a revision in which an autoscaler sets the count
clusters:
  - name: hub
  - name: eu
    labels:
      ring: canary
  - name: us
steps:
  - cluster: eu
    failRequests:
      verb: patch
      kind: Deployment
      status: 403
      times: 3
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
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
          replicas:
            mode: Divide
  - wait: 500ms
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
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata:
        name: web
      spec:
        maxReplicas: 6
        scaleTargetRef:
          apiVersion: apps/v1
          kind: Deployment
          name: web
  - wait: 6m
  - cluster: us
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 2
