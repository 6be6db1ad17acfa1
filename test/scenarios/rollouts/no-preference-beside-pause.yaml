version: 1
name: preferences that name no member stop no replica, even beside a suspended member
clusters: [{ name: hub }, { name: eu, labels: { region: eu } }, { name: us }, { name: lab }]
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 6
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: c, image: 'web:1' }] }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
        replicas: { mode: Divide }
  - cluster: us
    expect: &running { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        suspend: { matchLabels: { region: eu } }
        replicas: { preferences: { elsewhere: { weight: 1 } } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Scheduled, status: 'False', reason: SchedulingFailed }] }
  - cluster: us
    expect: *running
