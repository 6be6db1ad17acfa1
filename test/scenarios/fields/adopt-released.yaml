version: 1
name: objects that were created whole, as by Helm or client-side apply, follow the hub once adopted
clusters:
  - name: hub
  - name: eu
steps:
  - cluster: eu
    manager: helm
    apply:
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              selector: { matchLabels: { app: web } },
              template:
                { metadata: { labels: { app: web } }, spec: { containers: [{ name: c, image: 'web:1' }] } },
            },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: bare }, data: { k: v, old: x, theirs: t } }
      - {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec: { ports: [{ name: http, port: 83 }, { name: debug, port: 84 }] },
        }
  - cluster: eu
    manager: helm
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
                        {
                          name: c,
                          image: 'web:1',
                          livenessProbe: { httpGet: { path: /, port: 80 } },
                          env: [{ name: A, value: a }, { name: OLD, value: x }, { name: THEIRS, value: t }],
                        },
                        { name: old, image: 'old:1' },
                      ],
                  },
              },
          },
      }
  - cluster: eu
    manager: kubectl-edit
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: bare, managedFields: [{}] } }
  - cluster: eu
    manager: kubectl-edit
    patch: { apiVersion: v1, kind: Service, metadata: { name: web, managedFields: [{}] } }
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
                            name: c,
                            image: 'web:1',
                            livenessProbe: { httpGet: { path: /, port: 80 } },
                            env:
                              [
                                { name: A, valueFrom: { fieldRef: { fieldPath: metadata.name } } },
                                { name: OLD, value: x },
                              ],
                          },
                          { name: old, image: 'old:1' },
                        ],
                    },
                },
            },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: bare }, data: { k: v, old: x } }
      - {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec: { ports: [{ name: http, port: 80 }] },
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
                  { apiVersion: v1, kind: ConfigMap },
                  { apiVersion: v1, kind: Service },
                ],
              whenExists: Adopt,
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
      - {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec: { ports: [{ name: http, port: 80 }, { name: debug, port: 84 }] },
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
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: bare }, data: { k: v } }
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
                            image: 'web:1',
                            livenessProbe: null,
                            env:
                              [
                                {
                                  name: A,
                                  value: null,
                                  valueFrom: { fieldRef: { fieldPath: metadata.name } },
                                },
                                { name: THEIRS },
                              ],
                          },
                        ],
                    },
                },
            },
        }
      - {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: bare, annotations: { fleetwright.dev/placed-adopting: null } },
          data: { k: v, old: null, theirs: t },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expectQuiet: 3s
