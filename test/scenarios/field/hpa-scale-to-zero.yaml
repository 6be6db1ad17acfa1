# Scaling an autoscaled Deployment to zero on the hub, which in Kubernetes pauses its autoscaler, stops it on the member.
version: 1
name: hpa scale to zero
clusters:
  - { name: hub }
  - { name: eu }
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
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: c, image: 'web:1' }] } },
            },
        }
      - {
          apiVersion: autoscaling/v2,
          kind: HorizontalPodAutoscaler,
          metadata: { name: web },
          spec:
            {
              scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web },
              minReplicas: 2,
              maxReplicas: 10,
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors:
                [
                  { apiVersion: apps/v1, kind: Deployment },
                  { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler },
                ],
            },
        }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 0 } }
