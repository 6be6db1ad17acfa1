version: 1
name: Divide with an HPA does not start every member at the whole count
clusters: [{ name: hub }, { name: eu }, { name: us }]
steps:
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 10,
              selector: { matchLabels: { app: web } },
              template:
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: c, image: nginx }] } },
            },
        }
      - {
          apiVersion: autoscaling/v2,
          kind: HorizontalPodAutoscaler,
          metadata: { name: web },
          spec:
            {
              minReplicas: 4,
              maxReplicas: 12,
              scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              replicas: { mode: Divide },
              resourceSelectors:
                [
                  { apiVersion: apps/v1, kind: Deployment },
                  { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler },
                ],
            },
        }
  - {
      cluster: eu,
      expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 5 } },
      within: 1m,
    }
