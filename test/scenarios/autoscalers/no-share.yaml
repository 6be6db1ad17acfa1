version: 1
name: a member that loses its share loses its autoscaler and its replicas, until it has one again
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
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 1, maxReplicas: 4 },
      }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - cluster: us
    manager: kube-controller-manager
    patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 4 } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: web },
        spec: { replicas: { preferences: { us: { maxReplicas: 0 } } } },
      }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 3, maxReplicas: 12 },
      }
  - cluster: us
    expectAbsent: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - expectQuiet: 10m
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: web },
        spec: { replicas: { rebalance: true, preferences: { us: { maxReplicas: null } } } },
      }
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 1, maxReplicas: 4 },
      }
  - cluster: us
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
