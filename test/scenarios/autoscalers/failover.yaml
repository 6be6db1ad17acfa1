version: 1
name: a short outage moves no bounds, and a long one gives them to the others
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
          minReplicas: 3
          maxReplicas: 12
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
            - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
          replicas: { mode: Divide, preferences: { eu: { weight: 2 }, us: { weight: 1 } } }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2, maxReplicas: 8 },
      }
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 1, maxReplicas: 4 },
      }
  - partition: us
  - wait: 4m
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2, maxReplicas: 8 },
      }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 3, maxReplicas: 12 },
      }
  - heal: us
  - cluster: us
    expectAbsent: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - expectQuiet: 10m
