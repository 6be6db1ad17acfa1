version: 1
name: an edit that makes our apply invalid is undone, and other additions stay
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: value },
          spec:
            {
              selector: { matchLabels: { app: value } },
              template:
                {
                  metadata: { labels: { app: value } },
                  spec: { containers: [{ name: c, image: 'web:1', env: [{ name: A, value: a }] }] },
                },
            },
        }
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: source },
          spec:
            {
              selector: { matchLabels: { app: source } },
              template:
                {
                  metadata: { labels: { app: source } },
                  spec:
                    {
                      containers:
                        [
                          {
                            name: c,
                            image: 'web:1',
                            env: [{ name: A, valueFrom: { fieldRef: { fieldPath: metadata.name } } }],
                          },
                        ],
                    },
                },
            },
        }
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: probe },
          spec:
            {
              selector: { matchLabels: { app: probe } },
              template:
                {
                  metadata: { labels: { app: probe } },
                  spec:
                    {
                      containers:
                        [{ name: c, image: 'web:1', livenessProbe: { httpGet: { path: /, port: 80 } } }],
                    },
                },
            },
        }
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: volume },
          spec:
            {
              selector: { matchLabels: { app: volume } },
              template:
                {
                  metadata: { labels: { app: volume } },
                  spec:
                    {
                      containers: [{ name: c, image: 'web:1' }],
                      volumes: [{ name: v, configMap: { name: a } }],
                    },
                },
            },
        }
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: strategy },
          spec:
            {
              selector: { matchLabels: { app: strategy } },
              strategy: { type: Recreate },
              template:
                {
                  metadata: { labels: { app: strategy } },
                  spec: { containers: [{ name: c, image: 'web:1' }] },
                },
            },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors:
                [{ apiVersion: apps/v1, kind: Deployment }, { apiVersion: v1, kind: ConfigMap }],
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
    manager: kubectl-edit
    patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: value },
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
                          image: 'web:1',
                          env:
                            [
                              { name: A, valueFrom: { fieldRef: { fieldPath: metadata.name } } },
                              { name: B, value: b },
                            ],
                        },
                      ],
                  },
              },
          },
      }
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: value },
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
                            image: 'web:1',
                            env: [{ name: A, value: a, valueFrom: null }, { name: B, value: b }],
                          },
                        ],
                    },
                },
            },
        }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: source },
        spec:
          {
            template:
              {
                spec:
                  {
                    containers:
                      [{ name: c, image: 'web:1', env: [{ name: A, value: x }, { name: B, value: b }] }],
                  },
              },
          },
      }
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: source },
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
                            image: 'web:1',
                            env:
                              [
                                {
                                  name: A,
                                  value: null,
                                  valueFrom: { fieldRef: { fieldPath: metadata.name } },
                                },
                                { name: B, value: b },
                              ],
                          },
                        ],
                    },
                },
            },
        }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: probe },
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
                          image: 'web:1',
                          livenessProbe: { tcpSocket: { port: 80 }, initialDelaySeconds: 7 },
                        },
                      ],
                  },
              },
          },
      }
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: probe },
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
                            image: 'web:1',
                            livenessProbe:
                              { httpGet: { path: /, port: 80 }, tcpSocket: null, initialDelaySeconds: 7 },
                          },
                        ],
                    },
                },
            },
        }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: volume },
        spec: { template: { spec: { volumes: [{ name: v, emptyDir: {} }, { name: w, emptyDir: {} }] } } },
      }
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: volume },
          spec:
            {
              template:
                { spec: { volumes: [{ name: v, configMap: { name: a }, emptyDir: null }, { name: w }] } },
            },
        }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: strategy },
        spec: { minReadySeconds: 3, strategy: { type: RollingUpdate } },
      }
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: strategy },
          spec: { minReadySeconds: 3, strategy: { type: Recreate, rollingUpdate: null } },
        }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: v1,
        kind: ConfigMap,
        metadata: { name: a },
        data: { k: null },
        binaryData: { k: 'eA==', other: 'eA==' },
      }
  - cluster: eu
    expect:
      - {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: a },
          data: { k: v },
          binaryData: { k: null, other: 'eA==' },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expectQuiet: 3s
