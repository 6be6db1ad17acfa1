version: 1
name: a member whose revision still has the autoscaler takes over through it
clusters:
  - { name: hub }
  - { name: eu }
  - { name: us }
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
          maxReplicas: 6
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
  - { wait: 1s }
  - {
      patch:
        {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { rollout: { stages: [{ name: prod, maxConcurrent: 1 }] } },
        },
    }
  - { delete: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } } }
  - wait: 1s
  - partition: eu
  - cluster: us
    within: 6m
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { maxReplicas: 6 },
      }
