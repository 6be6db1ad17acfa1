version: 1
name: an autoscaler selected as autoscaling/v1 is divided too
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
      - apiVersion: autoscaling/v1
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
            - { apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler }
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
  - expectQuiet: 10m
