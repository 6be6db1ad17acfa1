version: 1
name: a new revision removes just what is in its way, even from another manager's container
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
                      containers: [{ name: c, image: 'web:1' }],
                      volumes: [{ name: old, emptyDir: {} }, { name: kept, emptyDir: {} }],
                    },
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
    manager: local
    apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              template:
                {
                  spec:
                    {
                      containers:
                        [
                          {
                            name: c,
                            volumeMounts: [{ name: old, mountPath: /a }],
                            ports: [{ name: http, containerPort: 83 }, { name: debug, containerPort: 84 }],
                          },
                          {
                            name: agent,
                            image: 'agent:1',
                            volumeMounts: [{ name: old, mountPath: /b }, { name: kept, mountPath: /c }],
                          },
                        ],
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
                  spec:
                    {
                      containers: [{ name: c, image: 'web:1', ports: [{ name: http, containerPort: 80 }] }],
                      volumes: [{ name: kept, emptyDir: {} }],
                    },
                },
            },
        }
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              template:
                {
                  spec:
                    {
                      containers:
                        [
                          {
                            name: c,
                            volumeMounts: null,
                            ports: [{ name: http, containerPort: 80 }, { name: debug }],
                          },
                          { name: agent, image: 'agent:1', volumeMounts: [{ name: kept, mountPath: /c }] },
                        ],
                    },
                },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expectQuiet: 3s
