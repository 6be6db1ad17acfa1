version: 1
name: a member that joins gets an autoscaler and replicas only once it has a share
clusters:
  - name: hub
  - name: eu
  - name: us
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 6
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec:
          scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
          minReplicas: 6
          maxReplicas: 12
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
            - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
          replicas: { mode: Divide }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 3, maxReplicas: 6 },
      }
  - join: { name: asia }
  - cluster: asia
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - cluster: asia
    expectAbsent: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 3, maxReplicas: 6 },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: web },
        spec: { replicas: { rebalance: true } },
      }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2, maxReplicas: 4 },
      }
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2, maxReplicas: 4 },
      }
  - cluster: asia
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2, maxReplicas: 4 },
      }
  # An autoscaler never wakes a workload that has no replicas, so it starts with its share.
  - cluster: asia
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - expectQuiet: 10m
