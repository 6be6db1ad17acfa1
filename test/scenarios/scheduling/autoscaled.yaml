version: 1
name: a workload follows its autoscalers, and stops where it has none
clusters:
  - name: hub
  - { name: eu }
  - { name: us }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 2
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec:
          minReplicas: 2
          maxReplicas: 10
          scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors:
            [
              { apiVersion: apps/v1, kind: Deployment },
              { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler },
            ]
          replicas: { mode: Divide }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 1, maxReplicas: 5 },
      }
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 1, maxReplicas: 5 },
      }
  - patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 5 } }
    cluster: eu
    manager: autoscaler
  - expectQuiet: 30m
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 5 } }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 1 } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      spec: { replicas: { preferences: { typo: { weight: 1 } } } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: Scheduled, status: 'False', reason: SchedulingFailed }] }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 5 } }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 1 } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      spec: { replicas: { preferences: { us: { weight: 1 } } } }
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2, maxReplicas: 10 },
      }
  - cluster: eu
    expectAbsent: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      spec: { replicas: { preferences: null, rebalance: true } }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 1, maxReplicas: 5 },
      }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 1 } }
  - expectQuiet: 30m
