# Lists with a repeated key, which a server stores but refuses in an apply, reach the member with their meaning.
version: 1
name: repeated items
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: web } }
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
  - patch:
      {
        apiVersion: v1,
        kind: ServiceAccount,
        metadata: { name: web },
        secrets: [{ name: key }, { name: key }],
      }
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            imagePullSecrets: [{ name: pull }, { name: pull }]
            hostAliases: [{ ip: 10.0.0.1, hostnames: [db] }, { ip: 10.0.0.1, hostnames: [cache] }]
            containers:
              - name: c
                image: 'web:1'
                env:
                  [
                    { name: DIRS, value: /a },
                    { name: FIRST, value: $(DIRS) },
                    { name: DIRS, value: '$(DIRS):/b' },
                  ]
                ports:
                  [
                    { name: health, containerPort: 80 },
                    { name: http, containerPort: 80 },
                    { containerPort: 80, protocol: UDP },
                  ]
                readinessProbe: { httpGet: { port: health } }
  - apply:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        spec:
          {
            resourceSelectors:
              [{ apiVersion: apps/v1, kind: Deployment }, { apiVersion: v1, kind: ServiceAccount }],
          },
      }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: web }, secrets: [{ name: key }] }
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          template:
            spec:
              imagePullSecrets: [{ name: pull }]
              hostAliases: [{ ip: 10.0.0.1, hostnames: [db, cache] }]
              containers:
                - env: [{ name: FIRST, value: /a }, { name: DIRS, value: '/a:/b' }]
                  ports: [{ name: http, containerPort: 80 }, { containerPort: 80, protocol: UDP }]
                  readinessProbe: { httpGet: { port: 80 } }
  - expectQuiet: 2s
