version: 1
name: ignored values stay the member's inside atomic values, and in lists that it has rearranged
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
              replicas: 3,
              template:
                {
                  metadata: { labels: { app: web } },
                  spec:
                    {
                      containers: [{ name: c, image: 'web:1', env: [{ name: V, value: v1 }] }],
                      nodeSelector: { disk: d1, zone: hub },
                      tolerations:
                        [
                          { key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 10 },
                          { key: b, operator: Exists, effect: NoExecute, tolerationSeconds: 20 },
                        ],
                    },
                },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }],
              ignoreFields:
                [
                  {
                    target: { kind: Deployment },
                    paths:
                      [
                        /spec/replicas,
                        /spec/template/spec/containers/0/image,
                        /spec/template/spec/nodeSelector/zone,
                        /spec/template/spec/tolerations/0/tolerationSeconds,
                      ],
                  },
                ],
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - name: 'only the image is copied, since no Deployment can be made without one'
    cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 1,
              template:
                {
                  spec:
                    {
                      containers: [{ image: 'web:1' }],
                      nodeSelector: { zone: null },
                      tolerations: [{ key: a, tolerationSeconds: null }],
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
        metadata: { name: web },
        spec:
          {
            replicas: 5,
            template:
              {
                spec:
                  {
                    nodeSelector: { zone: eu },
                    tolerations:
                      [
                        { key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 99 },
                        { key: b, operator: Exists, effect: NoExecute, tolerationSeconds: 20 },
                      ],
                  },
              },
          },
      }
  - expectQuiet: 3s
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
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
                        { name: proxy, image: 'proxy:1' },
                        { name: c, image: 'web:own', env: [{ name: V, value: v1 }] },
                      ],
                    tolerations:
                      [
                        { key: x, operator: Exists, effect: NoExecute, tolerationSeconds: 1 },
                        { key: b, operator: Exists, effect: NoExecute, tolerationSeconds: 20 },
                        { key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 99 },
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
              replicas: 4,
              template:
                {
                  metadata: { labels: { app: web } },
                  spec:
                    {
                      containers: [{ name: c, image: 'web:2', env: [{ name: V, value: v2 }] }],
                      nodeSelector: { disk: d2, zone: hub },
                      tolerations:
                        [
                          { key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 10 },
                          { key: b, operator: Exists, effect: NoExecute, tolerationSeconds: 40 },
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
          metadata: { name: web },
          spec:
            {
              replicas: 5,
              template:
                {
                  spec:
                    {
                      containers:
                        [
                          { name: proxy, image: 'proxy:1' },
                          { name: c, image: 'web:own', env: [{ value: v2 }] },
                        ],
                      nodeSelector: { disk: d2, zone: eu },
                      tolerations:
                        [
                          { key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 99 },
                          { key: b, operator: Exists, effect: NoExecute, tolerationSeconds: 40 },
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
  - apply:
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }] },
        }
  - cluster: eu
    expect:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              replicas: 4,
              template:
                {
                  spec:
                    {
                      containers: [{ name: c, image: 'web:2' }],
                      nodeSelector: { zone: hub },
                      tolerations: [{ key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 10 }],
                    },
                },
            },
        }
