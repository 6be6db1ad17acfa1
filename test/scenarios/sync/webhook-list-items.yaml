version: 1
name: a webhook that adds, changes and removes list items causes no repeated writes
clusters:
  - name: hub
  - name: eu
steps:
  - cluster: eu
    mutate:
      {
        kind: Deployment,
        patch:
          {
            spec:
              {
                template:
                  {
                    spec:
                      {
                        containers:
                          [
                            { name: web, image: mirror/web, args: null },
                            { name: debug, $patch: delete },
                            { name: proxy, image: proxy },
                          ],
                      },
                  },
              },
          },
      }
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              selector: { matchLabels: { app: web } },
              template:
                {
                  metadata: { labels: { app: web } },
                  spec: { containers: [{ name: web, image: web, args: [x] }, { name: debug, image: debug }] },
                },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec:
          {
            selector: { matchLabels: { app: web } },
            template:
              {
                metadata: { labels: { app: web } },
                spec: { containers: [{ image: mirror/web, args: null }, { name: proxy }] },
              },
          },
      }
  - expectQuiet: 5m
  - cluster: eu
    subresource: status
    patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, status: { replicas: 1 } }
  - expectQuiet: 5m
