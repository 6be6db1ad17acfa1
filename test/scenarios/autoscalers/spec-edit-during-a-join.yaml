version: 1
name: a new member starts with its share although the spec changes during the pass
invariants: [stays-quiet, starts-with-its-count]
clusters:
  - { name: hub }
  - { name: us, labels: { env: prod } }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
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
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata:
          name: web
        spec:
          maxReplicas: 9
          scaleTargetRef:
            apiVersion: apps/v1
            kind: Deployment
            name: web
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
          replicas:
            mode: Divide
            rebalance: true
  - { wait: 1s }
  - { join: { name: ap } }
  - {
      apply:
        {
          apiVersion: autoscaling/v2,
          kind: HorizontalPodAutoscaler,
          metadata: { name: web },
          spec: { maxReplicas: 6, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web } },
        },
    }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        resourceSelectors:
          - apiVersion: autoscaling/v2
            kind: HorizontalPodAutoscaler
    afterRequests: 20
