version: 1
name: defaults, zero values, quantities and stringData cause no repeated writes
clusters:
  - name: hub
  - name: eu
steps:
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
                  spec:
                    {
                      containers:
                        [
                          {
                            name: web,
                            image: web,
                            ports: [{ containerPort: 80 }],
                            resources: { limits: { cpu: '0.5' } },
                            volumeMounts: [{ name: tmp, mountPath: /tmp, readOnly: false }],
                          },
                        ],
                      volumes: [{ name: tmp, emptyDir: {} }],
                    },
                },
            },
        }
      - { apiVersion: v1, kind: Secret, metadata: { name: s }, stringData: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors:
                [{ apiVersion: apps/v1, kind: Deployment }, { apiVersion: v1, kind: Secret }],
            },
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
                spec: { containers: [{ resources: { limits: { cpu: 500m } } }] },
              },
          },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: Secret, metadata: { name: s }, data: { k: dg== } }
  - crash: now
  - expectQuiet: 5m
