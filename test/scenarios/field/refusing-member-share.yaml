# Replicas that a member refuses to create go to the other members.
version: 1
name: refusing member share
clusters:
  - { name: hub }
  - { name: eu }
  - { name: us }
steps:
  - cluster: eu
    failRequests: { verb: patch, kind: Deployment, status: 403, times: 1000 }
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 4,
              selector: { matchLabels: { app: web } },
              template:
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: c, image: 'web:1' }] } },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }], replicas: { mode: Divide } },
        }
  - cluster: us
    within: 30m
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 4 } }
