version: 1
name: a drained member keeps its autoscaler until the others run what it ran
clusters:
  - { name: hub }
  - { name: eu, nodes: 1 }
  - { name: us, nodes: 1 }
steps:
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 2,
              selector: { matchLabels: { app: web } },
              template:
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:1 }] } },
            },
        }
      - {
          apiVersion: autoscaling/v2,
          kind: HorizontalPodAutoscaler,
          metadata: { name: web },
          spec:
            {
              minReplicas: 2,
              maxReplicas: 10,
              scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec:
            {
              resourceSelectors:
                [
                  { apiVersion: apps/v1, kind: Deployment },
                  { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler },
                ],
              replicas: { mode: Divide },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Available, status: 'True' }] },
      }
  - cluster: eu
    manager: autoscaler
    patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 4 } }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, status: { readyReplicas: 4 } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        spec: { drain: true },
      }
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 5, maxReplicas: 10 },
      }
  - crash: now
  - wait: 10m
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 4 } }
  - cluster: us
    manager: autoscaler
    patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 5 } }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - cluster: eu
    expectAbsent: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } }
  - cluster: us
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2 },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Drained, status: 'True' }] },
      }
