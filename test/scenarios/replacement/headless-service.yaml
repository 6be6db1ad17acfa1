version: 1
name: a headless Service that is made again with an address gets one on the member
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - apiVersion: v1
        kind: Service
        metadata: { name: s }
        spec: { selector: { app: s }, ports: [{ name: http, port: 80 }], clusterIP: None }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: Service }] }
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    manager: local
    patch:
      apiVersion: v1
      kind: Service
      metadata: { name: s, annotations: { local/first: 'yes' } }
  - delete: { apiVersion: v1, kind: Service, metadata: { name: s } }
  - apply:
      apiVersion: v1
      kind: Service
      metadata: { name: s }
      spec: { selector: { app: s }, ports: [{ name: http, port: 80 }] }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: Service
      metadata: { name: s, annotations: { local/first: null } }
  - expect: *synced
  - expectQuiet: 3m
